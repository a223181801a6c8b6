// Which skills a change installs, where it edits a manifest's list or `exclude`.
import { expect, onTestFinished, test } from 'vitest';
import { readChange } from '../../../src/changes/change.js';
import { findAndSelect } from '../../../src/evaluate/find-and-select.js';
import { trialInputs } from '../../../src/plan/inputs/trial-inputs.js';
import { type Files, repository, skillFile, writeFiles } from '../../support/folders.js';
import {
  caseOf,
  describedAs,
  idsOf,
  marketplace,
  moved,
  noteOf,
  PROJECT,
  selectAll,
  selectChange,
} from './projects.js';

const installedIn = (selection, id: string) =>
  caseOf(selection, id, 'routing')
    .catalog.skills.map(({ name }) => name)
    .sort();

async function selectInCheckout(base: Files, edits: Files) {
  const root = repository(base);
  writeFiles(root, edits);
  const change = await readChange(root, 'HEAD');
  onTestFinished(() => change.dispose());
  return (await findAndSelect({ root }, {}, change)).selection;
}

test('a skill that is taken out of a manifest runs no case, and the report names it', async () => {
  const selection = await selectChange(
    { ...PROJECT, ...marketplace({ a: ['csv', 'pdf'] }) },
    marketplace({ a: ['csv'] }),
  );
  expect(idsOf(selection)).toEqual({ routing: ['c1', 'c2', 'n1'], behavior: [] });
  expect(noteOf(selection, 'skill-unlisted')).toContain('pdf');
});

test('a skill that is not listed is tested in the plugin that it lies in, if it uses its files', async () => {
  const rooted = { 'skills/pdf/SKILL.md': skillFile('pdf', 'PDFs.', 'Read $CLAUDE_PLUGIN_ROOT/a.md'), 'a.md': '' };
  const installed = async (files: Files, id: string) => {
    const selection = await selectAll({ ...PROJECT, ...marketplace({ a: ['csv'] }), ...files });
    const { skills, plugins } = trialInputs(caseOf(selection, id, 'behavior'), 'head');
    return [plugins.size, ...skills.map(({ name }) => name)];
  };
  expect(await installed(rooted, 'p2')).toEqual([1, 'pdf', 'csv']);
  expect(await installed(rooted, 'c2')).toEqual([1, 'csv']);
  expect(await installed({}, 'p2')).toEqual([0, 'pdf']);
});

test('a skill whose manifest is deleted runs, since its users now have it as a folder', async () => {
  const base = { ...PROJECT, ...marketplace({ a: ['csv', 'pdf'] }) };
  expect(idsOf(await selectChange(base, { '.claude-plugin/marketplace.json': null })).behavior).toEqual(['c2', 'p2']);
});

test.each<[string, Files, string[]]>([
  ['a new draft', { 'drafts/[new]/SKILL.md': PROJECT['skills/csv/SKILL.md'] }, ['csv', 'pdf']],
  ['a skill that it moves there', moved(PROJECT, 'skills/csv', 'drafts/csv'), ['pdf']],
])("the change's own exclude leaves out %s", async (_, files, installed) => {
  const edits = { ...files, ...describedAs('pdf', 'Other.'), 'skill-evals.yaml': 'exclude: [drafts/**]\n' };
  expect(installedIn(await selectInCheckout(PROJECT, edits), 'p1')).toEqual(installed);
});

test("the change's own exclude does not leave out a skill that the base has", async () => {
  const edits = { ...describedAs('csv', 'Merge PDFs.'), 'skill-evals.yaml': 'exclude: [skills/csv]\n' };
  expect(installedIn(await selectInCheckout(PROJECT, edits), 'p1')).toEqual(['csv', 'pdf']);
});

const own = (skills: string[], folder = '.claude') => ({ [`${folder}-plugin/plugin.json`]: { name: 'a', skills } });
const entry = (source: string, skills: string[]) => ({
  '.claude-plugin/marketplace.json': { plugins: [{ name: 'a', source, skills }] },
});
const inside = (files: Files) => Object.fromEntries(Object.entries(files).map(([path, each]) => [`p/${path}`, each]));
const SKILLS = {
  ...PROJECT,
  ...describedAs('group/deep', 'Deep.'),
  'extra/wine/SKILL.md': PROJECT['skills/csv/SKILL.md'],
};

test.each<[string, Files, string[]]>([
  ['plugin.json adds to skills/', { ...SKILLS, ...own(['./extra/wine']) }, ['csv', 'pdf', 'wine']],
  ['plugin.json leaves nothing of it out', { ...SKILLS, ...own(['./skills/pdf']) }, ['csv', 'pdf']],
  ["another agent's plugin.json is the whole", { ...SKILLS, ...own(['./skills/pdf'], '.codex') }, ['pdf']],
  [
    'an entry for the root is the whole',
    { ...SKILLS, ...own(['./extra/wine']), ...entry('./', ['./skills/pdf']) },
    ['pdf'],
  ],
  ['an entry for the root counts for nothing if it is empty', { ...SKILLS, ...entry('./', []) }, ['csv', 'pdf']],
  [
    'any other entry adds to both',
    { ...inside({ ...SKILLS, ...own(['./extra/wine']) }), ...entry('./p', ['./skills/group/deep']) },
    ['csv', 'deep', 'pdf', 'wine'],
  ],
])('the list of skills in %s', async (_, files, installed) => {
  expect(installedIn(await selectAll(files), 'p1')).toEqual(installed);
});
