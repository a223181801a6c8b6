import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, posix } from 'node:path';
import type { Problem } from '../basics/problem.js';
import { readChange } from '../changes/change.js';
import { findCommit, gitList, isRepository, requireCommit } from '../git/git.js';
import { loadSettings } from '../options/load.js';
import type { Settings } from '../options/schema.js';
import { isInInstalled } from '../suites/discovery/skill-folders.js';
import { checkAppendOnly, journalPathspecs } from './append-only.js';
import { eachPath, journalsAmong, listFiles } from './find.js';
import { readText } from './journal-files.js';
import { isJournal, JOURNAL_FILE, UNION_ATTRIBUTE } from './locations.js';
import { linesIn, parseJournal } from './read.js';
import { planRendering, staleTable } from './render.js';

export interface CheckOptions {
  /** Only the journals at these paths. */
  paths?: string[];
  /** A git ref whose every record must still be there. */
  against?: string;
  /** For a pull request: a fault that it did not touch, or in some other tool's `runs.jsonl`, is only a warning. */
  lenient?: boolean;
  /** For a commit that is being made: a file that git does not track is no part of it. */
  trackedOnly?: boolean;
}

async function checkContent(root: string, path: string): Promise<Problem[]> {
  if (!isJournal(path)) return parseJournal(await readText(root, path), path).problems;
  const rendering = await planRendering(root, path, true);
  return [...rendering.problems, ...staleTable(rendering)];
}

async function checkAttributes(root: string, journals: string[]): Promise<Problem[]> {
  if (journals.length === 0 || !(await isRepository(root))) return [];
  // With its index, git would still read a .gitattributes that has been deleted.
  const env = { GIT_INDEX_FILE: join(tmpdir(), randomUUID()) };
  const fields = await gitList(root, ['check-attr', '-z', '--stdin', 'merge'], {
    env,
    input: `${journals.join('\0')}\0`,
  });
  // Git answers with a path, the attribute's name and its value for each.
  return journals
    .filter((_, index) => fields[index * 3 + 2] !== 'union')
    .map((file) => ({
      level: 'error',
      code: 'journal-attribute',
      file,
      message: 'This journal lacks the union merge attribute, so two branches that append to it will conflict.',
      remedy: `Add \`${UNION_ATTRIBUTE.replace(JOURNAL_FILE, () => posix.basename(file))}\` to .gitattributes.`,
    }));
}

async function isForeign(root: string, path: string): Promise<boolean> {
  const lines = [...linesIn(await readText(root, path).catch(() => ''))];
  return lines.length > 0 && lines.every(({ value }) => !('schema' in value && 'skill' in value));
}

async function warnIfUntouched(root: string, commit: string, journals: string[], found: Problem[]): Promise<Problem[]> {
  const change = await readChange(root, commit, { exact: true });
  await change.dispose();
  const edited = new Set(change.files);
  const attributesEdited = change.files.some((file) => posix.basename(file) === '.gitattributes');
  const blamed = new Set<Problem>();
  for (const journal of journals) {
    const beside = found.filter(({ file = '' }) => posix.dirname(file) === posix.dirname(journal));
    if (beside.length === 0 || (await isForeign(root, journal))) continue;
    for (const problem of beside) {
      // Publishing to the evaluated branch appends to a journal whether or not it has the attribute.
      const isAboutAttribute = problem.code === 'journal-attribute';
      if (isAboutAttribute ? attributesEdited : edited.has(problem.file ?? '') || edited.has(journal))
        blamed.add(problem);
    }
  }
  return found.map((problem) => (blamed.has(problem) ? problem : { ...problem, level: 'warning' }));
}

/** Asks git for journals alone, so that the check costs little in a large repository. */
async function knownToGit(settings: Settings, trackedOnly: boolean): Promise<string[]> {
  const { root } = settings;
  const untracked = trackedOnly ? [] : ['--others', '--exclude-standard', '--exclude=node_modules'];
  const listed = await gitList(root, ['ls-files', '-z', '--cached', ...untracked, '--', ...journalPathspecs(settings)]);
  return [...new Set(listed)].filter((path) => existsSync(join(root, path))).sort();
}

/** A problem of level `error` fails the check. Throws a `SetupError` for a ref that git does not know. */
export async function checkJournals(
  folder: string,
  { paths, against, lenient = false, trackedOnly = false }: CheckOptions = {},
): Promise<{ journals: string[]; problems: Problem[] }> {
  const settings = await loadSettings({ root: folder, paths });
  const { root } = settings;
  // The pre-commit hook also runs before a repository's first commit.
  const commit = against && (await (against === 'HEAD' ? findCommit : requireCommit)(root, against));
  const listed = trackedOnly || (lenient && commit) ? await knownToGit(settings, trackedOnly) : await listFiles(root);
  const files = listed.filter((path) => !isInInstalled(path, []));
  const journals = journalsAmong(files, settings);
  const found = [
    ...(await eachPath(journals, (path) => checkContent(root, path))),
    ...(await checkAttributes(root, journals)),
  ];
  if (!commit) return { journals, problems: found };
  const faults = lenient && found.length > 0 ? await warnIfUntouched(root, commit, journals, found) : found;
  return { journals, problems: [...(await checkAppendOnly(settings, files, commit, against ?? commit)), ...faults] };
}
