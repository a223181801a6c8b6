import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readChange } from '../../../src/changes/change.js';
import { mergeSettings } from '../../../src/options/load.js';
import type { SettingsInput } from '../../../src/options/schema.js';
import { Contents } from '../../../src/plan/inputs/contents.js';
import { selectsNothing } from '../../../src/plan/select/precheck.js';
import { select } from '../../../src/plan/select.js';
import { loadProject } from '../../../src/suites/project.js';
import { commit, type Files, repository, writeFiles } from '../../support/folders.js';
import { evals, job, MAGPIE, marketplace, PDF, PROJECT } from './projects.js';

async function judge(root: string, given: SettingsInput = {}) {
  const settings = mergeSettings(given, { root });
  const change = await readChange(root, 'HEAD');
  const base = new Contents(await change.loadBase(settings), settings);
  const head = new Contents(await loadProject(root, settings), settings);
  const { cases } = select({ head, change: { files: change.files, base, exclude: [] } });
  await change.dispose();
  return { skipped: await selectsNothing(change, settings), selected: cases.length > 0 };
}

function changed(base: Files, edits: Files) {
  const root = repository({ ...PROJECT, ...base });
  writeFiles(root, edits);
  return root;
}

const using = (staging: object) => ({ [PDF]: evals(job('a', 'Read', staging)), 'docs/deep/guide.txt': 'a' });
const GUIDE = { 'docs/deep/guide.txt': 'b' };
const IN_YAML = 'evals:\n  - prompt: Read\n    assertions: [Done]\n    files:\n      - docs/deep # all of it\n';

test('docs, sources, workflows and journals are told from their paths, though a prompt mentions them', async () => {
  const prose = evals(job('a', 'Update the README.md in the docs folder, and say "done".'));
  const root = changed(
    { [PDF]: prose },
    {
      'README.md': 'More.',
      'docs/new.md': 'a',
      'package.json': {},
      '.github/workflows/evals.yml': 'on: push',
      'skills/pdf/evals/runs.jsonl': '',
    },
  );
  expect(await judge(root)).toEqual({ skipped: true, selected: false });
});

test.each<[string, Files, Files, SettingsInput?]>([
  ['a file of a skill', {}, { 'skills/pdf/a.txt': 'a' }],
  ['a manifest', {}, marketplace({ office: ['csv'] })],
  ['a shared file', {}, { 'lib/a.txt': 'a' }, { shared: ['lib'] }],
  ['a suite outside its skill', {}, { 'tests/pdf/evals.json': evals(job('a', 'New')) }],
  ['hooks outside a skill', { 'tests/pdf/evals.json': evals(job('a', 'A')) }, { 'tests/pdf/hooks.py': '' }],
  ['a fixture named from the root', using({ files: ['docs/deep/guide.txt'] }), GUIDE],
  ['a deleted fixture', using({ files: ['../../docs/deep/guide.txt'] }), { 'docs/deep/guide.txt': null }],
  ['a file in a fixture folder', using({ workspace: '..\\..\\docs\\' }), GUIDE],
  ['a file in a folder that is named by dots', using({ workspace: '../..' }), GUIDE],
  ['a fixture named in YAML', { ...using({}), 'skills/pdf/evals/more.yaml': IN_YAML }, GUIDE],
  ['a file that a Magpie step reads', MAGPIE, { 'docs/rules.md': '## Classify\n\nOther.\n' }],
  [
    'a file that a skill names',
    { 'skills/pdf/a.md': 'See ../../docs/deep/guide.txt.', 'docs/deep/guide.txt': 'a' },
    GUIDE,
  ],
  [
    'a deleted file that a skill names',
    { 'skills/pdf/a.md': '[x](../../docs/a.md)', 'docs/a.md': '' },
    { 'docs/a.md': null },
  ],
  [
    'what an import of a script imports',
    { 'skills/pdf/a.js': "require('../../lib/a')", 'lib/a.js': "require('../util/b.js')", 'util/b.js': '' },
    { 'util/b.js': '1' },
  ],
  [
    'what hooks import',
    { 'skills/pdf/evals/hooks.mjs': "import '../../../lib/a.js'", 'lib/a.js': '' },
    { 'lib/a.js': '1' },
  ],
  [
    "the package.json above a root plugin's script",
    { '.claude-plugin/plugin.json': { name: 'office' }, 'skills/pdf/scripts/a.js': '', 'package.json': {} },
    { 'package.json': { type: 'module' } },
  ],
  [
    "the package.json above a script of a marketplace's root entry",
    { ...marketplace({ office: ['pdf'] }), 'skills/pdf/scripts/a.js': '' },
    { 'package.json': { type: 'module' } },
  ],
  [
    "a deleted workflow that a root plugin's manifest names",
    { '.claude-plugin/plugin.json': { name: 'office', workflows: './flows/a.js' }, 'flows/a.js': '' },
    { 'flows/a.js': null },
  ],
  [
    "a deleted experimental part that a root plugin's manifest names",
    { '.claude-plugin/plugin.json': { name: 'office', experimental: { themes: './looks' } }, 'looks/a.json': {} },
    { 'looks/a.json': null },
  ],
  ['a file of the project workspace', {}, { 'src/a.js': '' }, { projectWorkspace: true }],
  ['a file of a BMAD project', { '_bmad/a.txt': '' }, { 'src/a.js': '' }],
  ['a mounted file', {}, { 'data/a.txt': '' }, { mount: ['data'] }],
  ["a skill's file that is only called like a journal", {}, { 'skills/pdf/data/runs.jsonl': '{"km":5}' }],
  ['a Magpie case', MAGPIE, { 'tools/evals/triage/step-1/fixtures/case-1/report.md': 'Other.\n' }],
])('%s is never skipped', async (_, base, edits, given) => {
  expect(await judge(changed(base, edits), given)).toEqual({ skipped: false, selected: true });
});

test.skipIf(process.platform === 'win32')('a file that a skill links to is never skipped', async () => {
  const root = changed({ 'docs/deep/guide.txt': 'a' }, {});
  symlinkSync('../../docs/deep', join(root, 'skills/pdf/reference'));
  commit(root);
  writeFiles(root, GUIDE);
  expect(await judge(root)).toEqual({ skipped: false, selected: true });
});

test('a filter has to be checked against the project, so it is never skipped', async () => {
  expect(await selectsNothing({ files: [] }, mergeSettings({ skill: ['typo'] }))).toBe(false);
});
