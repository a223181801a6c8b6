// A cached trial is graded again only in a workspace that its checks cannot tell from the first.
import { chmodSync, existsSync, mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folder } from '../support/folders.js';
import { skill, suite } from '../support/library.js';
import { runOn } from '../support/literal-agent.js';

type Work = (at: (path: string) => string) => unknown;
const NOTE = '.agent/skills/menu/note.txt';

test.skipIf(process.platform === 'win32').each<[string, Work, Work, boolean]>([
  ['a plain file', (at) => writeFileSync(at('a'), ''), (at) => existsSync(at('a')), true],
  [
    'a private file',
    (at) => writeFileSync(at('a'), '', { mode: 0o600 }),
    (at) => !(statSync(at('a')).mode & 0o77),
    false,
  ],
  [
    'a private folder',
    (at) => [mkdirSync(at('a')), writeFileSync(at('a/b'), ''), chmodSync(at('a'), 0o700)],
    (at) => !(statSync(at('a')).mode & 0o77),
    false,
  ],
  ['a file in the installed skill', (at) => writeFileSync(at(NOTE), ''), (at) => existsSync(at(NOTE)), false],
  [
    'an absolute path',
    (at) => writeFileSync(at('a'), at('a')),
    (at) => existsSync(readFileSync(at('a'), 'utf8')),
    false,
  ],
])('a second run gives the same result after %s', async (_, work, holds, cached) => {
  const agent = {
    name: 'writer',
    version: '1',
    skillsFolder: '.agent/skills',
    open: async ({ workspace }) => ({
      close: async () => {},
      async send() {
        work((path) => join(workspace, path));
        return { steps: [], answer: 'Done.' };
      },
    }),
  };
  const checks = { holds: ({ workspace }) => ({ passed: holds((path) => join(workspace, path)) }) };
  const root = folder(skill('menu', suite({ id: 'job', prompt: 'Go.', assertions: [{ custom: 'holds' }] })));
  const env = { SKILL_EVALS_CACHE: folder() };
  await runOn(root, { agent: [agent], checks }, env);
  const [trial] = (await runOn(root, { agent: [agent], checks }, env)).cases[0].trials;
  expect([trial.outcome, trial.cached ?? false]).toEqual(['passed', cached]);
});
