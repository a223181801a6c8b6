import { existsSync } from 'node:fs';
import { cp, mkdtemp, readFile, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { SetupError } from '../basics/problem.js';
import { evaluate } from '../evaluate/evaluate.js';
import { withTempFolder } from '../files/temp-folder.js';
import { git } from '../git/git.js';
import type { SettingsInput } from '../options/schema.js';
import { OFFLINE } from '../plan/plan.js';
import { renderMarkdown } from '../report/markdown.js';
import { withTerminal } from './run-in-terminal.js';

const BROKEN_SKILL = 'skills/write-skill-evals/SKILL.md';
const VAGUE_DESCRIPTION = 'Helps with quality.';
const COMMENT_BYTES = 60_000;

function packageFolder(folder = dirname(fileURLToPath(import.meta.url))): string {
  if (existsSync(join(folder, BROKEN_SKILL))) return folder;
  if (dirname(folder) !== folder) return packageFolder(dirname(folder));
  throw SetupError.of('demo', 'The skills that the demo uses are missing.', 'Run it from a whole copy of skill-evals.');
}

/** A repository whose `main` has our own skills, and whose working tree has made one description vague. */
async function buildRepository(root: string): Promise<void> {
  await cp(join(packageFolder(), 'skills'), join(root, 'skills'), { recursive: true });
  const config: [string, string][] = [
    ['user.name', 'demo'],
    ['user.email', 'demo@example.invalid'],
    ['commit.gpgsign', 'false'],
  ];
  await git(root, ['init', '--quiet', '--initial-branch=main']);
  await git(root, ['add', '--all']);
  await git(root, ['commit', '--quiet', '--message=Add the skills'], { config });
  const file = join(root, BROKEN_SKILL);
  await writeFile(
    file,
    (await readFile(file, 'utf8')).replace(/^description: .*$/m, `description: ${VAGUE_DESCRIPTION}`),
  );
}

/** Runs the whole path on a breaking change, with the real agent and the offline model, and prints the comment. */
export function runDemo(flags: SettingsInput): Promise<number> {
  return withTempFolder(async (root) => {
    await buildRepository(root);
    console.error(
      `In a temporary repository, a change shortens the description in ${BROKEN_SKILL} to "${VAGUE_DESCRIPTION}"\n`,
    );
    const output = flags.output ?? (await mkdtemp(join(tmpdir(), 'skill-evals-demo-report-')));
    const options = {
      ...flags,
      root,
      output,
      base: 'main',
      model: OFFLINE,
      mode: 'routing' as const,
      quiet: !flags.debug,
    };
    const record = await withTerminal(options, process.stderr, evaluate);
    console.error('\nOn a pull request, this is the comment:\n');
    console.log(renderMarkdown(record, { maxBytes: COMMENT_BYTES }));
    // The demo succeeds when the run fails, since the change breaks the skill on purpose.
    return record.verdict === 'fail' ? 0 : 3;
  });
}
