// What a second run makes of what the first one kept. The agent has no model.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { evaluate } from '../../src/index.js';
import { folder, writeFiles } from '../support/folders.js';
import { skill, suite } from '../support/library.js';
import { optionsFor } from '../support/literal-agent.js';

const cook = (answer: (workspace: string) => string) => ({
  name: 'cook',
  version: '1',
  skillsFolder: '.agent/skills',
  open: async ({ workspace }) => ({
    close: async () => {},
    send: async () => ({ steps: [], answer: answer(workspace) }),
  }),
});
const menu = (...assertions: object[]) => skill('menu', suite({ id: 'job', prompt: 'Cook.', assertions }));

test('a leak still fails when another check is added, though the cached answer is redacted', async () => {
  const leak = { contains: 'ghp_', not: true };
  const root = folder(menu(leak));
  const options = { ...optionsFor(root), agent: cook(() => `The token is ghp_${'a'.repeat(36)}.`) };
  expect((await evaluate(options)).verdict).toBe('fail');
  writeFiles(root, menu(leak, { contains: 'token' }));
  expect((await evaluate(options)).verdict).toBe('fail');
});

test('a file that is saved during a run errors the later trials, and leaves nothing wrong in the cache', async () => {
  const NOTES = 'skills/menu/notes.md';
  const cases = ['a', 'b'].map((id) => ({ id, prompt: `Cook ${id}.`, assertions: [{ contains: 'leeks' }] }));
  const root = folder({ ...skill('menu', suite(...cases)), [NOTES]: 'leeks' });
  let isEditing = true;
  const agent = cook((workspace) => {
    if (isEditing) writeFiles(root, { [NOTES]: 'beets' });
    return readFileSync(join(workspace, '.agent/skills/menu/notes.md'), 'utf8');
  });
  const options = { ...optionsFor(root), agent, jobs: 1 };
  const during = await evaluate(options);
  expect(during.cases.map(({ trials }) => trials[0].error?.message)).toEqual([
    undefined,
    expect.stringContaining(NOTES),
  ]);
  isEditing = false;
  writeFiles(root, { [NOTES]: 'leeks' });
  expect((await evaluate(options)).verdict).toBe('pass');
});

test("an output folder inside the skill is no part of the next run's trials", async () => {
  const root = folder({ ...menu({ contains: 'own only' }), 'skills/menu/results/run.sh': 'true' });
  const agent = cook((workspace) => {
    const has = (name: string) => existsSync(join(workspace, '.agent/skills/menu/results', name));
    return has('run.sh') && !has('report.md') && !has('trials') ? 'own only' : 'more';
  });
  const options = { ...optionsFor(root), agent, output: join(root, 'skills/menu/results') };
  await evaluate(options);
  const { verdict, cases } = await evaluate(options);
  expect([verdict, cases[0].trials[0].cached]).toEqual(['pass', true]);
});
