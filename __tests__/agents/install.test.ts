import { chmodSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { say } from '../servers/model.js';
import { run, scriptedModel } from '../support/cli.js';
import { folder } from '../support/folders.js';
import { negative, skill, suite } from '../support/library.js';

/** Runs with a PATH of nothing but these shell scripts, and with no agent installed. */
async function runWith(scripts: Record<string, string>) {
  const tools = folder(
    Object.fromEntries(Object.entries(scripts).map(([name, text]) => [name, `#!/bin/sh\n${text}\n`])),
  );
  for (const name of Object.keys(scripts)) chmodSync(join(tools, name), 0o755);
  const model = await scriptedModel(() => say('Done.'));
  const [root, agents] = [folder(skill('pdf', suite(negative('a'), negative('b'), negative('c')))), folder()];
  const result = await run(root, ['--sandbox', 'none'], { ...model.env, PATH: tools, SKILL_EVALS_AGENTS: agents });
  return { ...result, root, agents };
}

const standIn = (version, body) => `[ "$1" = --version ] && { echo "${version} (Claude Code)"; exit; }\n${body}`;

describe.skipIf(process.platform === 'win32')('with a stand-in for the agent on PATH', () => {
  test.each([
    ['rejects a flag', `echo "error: unknown option '--settings'" >&2; exit 1`, /did not start: error: unknown option/],
    ['prints events that we do not know', `echo '{"kind":"hello"}'`, /no event that we know: .*hello/],
  ])('an agent that %s is one set-up error, and no score', async (_, body, message) => {
    const { status, stderr, record, root } = await runWith({ claude: standIn('2.1.358', body) });
    expect([status, record]).toEqual([2, undefined]);
    expect(stderr.trim().split('\n')).toEqual([expect.stringMatching(message)]);
    expect(existsSync(join(root, 'skills/pdf/evals/runs.jsonl'))).toBe(false);
  });

  test('another version is never run: the pinned one is installed, and a failure leaves nothing behind', async () => {
    const log = join(folder(), 'log');
    const { status, stdout, stderr, agents } = await runWith({
      claude: standIn('2.0.0', `echo ran >> ${log}`),
      npm: `read -r manifest < package.json; echo "$manifest $*" >> ${log}; echo 'no route to the registry' >&2; exit 1`,
    });
    expect(readFileSync(log, 'utf8')).toMatch(/^\S*claude-code":"2\.1\.358"\S* install --ignore-scripts.*\n$/);
    expect(stdout).toContain('Installing @anthropic-ai/claude-code@2.1.358');
    expect(stderr).toMatch(/no route to the registry.*on PATH/s);
    expect([status, readdirSync(agents)]).toEqual([2, []]);
  });
});
