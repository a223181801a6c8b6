import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { mergeSettings } from '../../src/options/load.js';
import { Contents } from '../../src/plan/inputs/contents.js';
import { select } from '../../src/plan/select.js';
import { loadProject } from '../../src/suites/project.js';
import { read } from '../journal/runs.js';
import { cli } from '../support/cli.js';
import { folder } from '../support/folders.js';

const CORPUS = process.env.CORPUS ?? '';
if (!CORPUS) throw new Error('Set CORPUS to the folder that holds magpie-journal.');
const magpie = (name: string) => readFileSync(join(CORPUS, 'magpie-journal', name), 'utf8');

test("Magpie's journal renders to its table exactly", async () => {
  const root = folder({ 'runs.jsonl': magpie('runs.jsonl') });
  expect((await cli(root, ['journal', 'render'])).status).toBe(0);
  expect(read(root, 'README.md')).toBe(`## Run history\n\n${magpie('table.md')}`);
  await cli(root, ['journal', 'import']);
  expect(read(root, 'runs.jsonl')).toBe(magpie('runs.jsonl'));
});

test("Magpie's table, imported, renders to the same bytes", async () => {
  const text = `## Run history\n\n${magpie('table.md')}`;
  const root = folder({ 'README.md': text });
  await cli(root, ['journal', 'import']);
  const again = folder({ 'runs.jsonl': read(root, 'runs.jsonl') });
  await cli(again, ['journal', 'render']);
  expect(read(again, 'README.md')).toBe(text);
});

test("AMD's catalog pools 46 routing cases from skills/ and eval/, and two from staging/", async () => {
  const root = folder();
  cpSync(join(CORPUS, 'amd__skills'), root, { recursive: true });
  const settings = mergeSettings({ root, mode: 'routing' });
  const { cases, notes } = select({ head: new Contents(await loadProject(root, settings), settings) });
  const staged = cases.filter(({ facts }) => facts.suite.startsWith('staging/'));
  expect([cases.length - staged.length, staged.length]).toEqual([46, 2]);
  expect(new Set(cases.map(({ catalog }) => catalog?.skills.length))).toEqual(new Set([4]));
  expect(notes).toMatchObject([{ code: 'held-out', message: expect.stringMatching(/25 routing cases.*rocm-doctor/) }]);
});
