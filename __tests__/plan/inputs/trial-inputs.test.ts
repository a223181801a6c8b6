import { expect, test } from 'vitest';
import { loadSettings } from '../../../src/options/load.js';
import { Contents } from '../../../src/plan/inputs/contents.js';
import { editSkills } from '../../../src/plan/inputs/skill-edits.js';
import { trialInputs } from '../../../src/plan/inputs/trial-inputs.js';
import { layOut } from '../../../src/run/staging/layout.js';
import { loadProject } from '../../../src/suites/project.js';
import { folder, skillFile } from '../../support/folders.js';
import { skill, suite } from '../../support/library.js';

const FILE = 'skills/pdf/SKILL.md';
const withBody = (body) => skillFile('pdf', 'Handles pdf work.', body);

/** The inputs of a behavior case, with these edits. */
async function inputsOf(files, more = {}) {
  const root = folder(skill('pdf', suite({ id: 'a', prompt: 'Go', assertions: ['Done'] }), '## Step\nOld.'));
  const settings = await loadSettings({ root });
  const head = new Contents(await loadProject(root, settings), settings);
  const [own] = head.project.suites;
  const selected = { facts: { mode: 'behavior' }, trees: { head }, suite: own, case: { ...own.cases[0], ...more } };
  return trialInputs(selected as never, 'head', files && editSkills(head, files).files);
}

test.for([
  ['no edit', undefined, '## Step\nOld.\n\nAnswer in JSON.'],
  ['a rewritten section', { [FILE]: withBody('## Step\nNew.') }, '## Step\nNew.\n\nAnswer in JSON.'],
  ['a removed section', { [FILE]: withBody('## Other\nText.') }, 'Answer in JSON.'],
  ['a removed file', { [FILE]: null }, 'Answer in JSON.'],
])("a system prompt that is a skill's section follows %s", async ([, files, expected]) => {
  const system = { section: { file: FILE, heading: '## Step', included: [] }, suffix: 'Answer in JSON.' };
  expect((await inputsOf(files, { system })).system).toBe(expected);
});

test('a skill whose SKILL.md is removed is not installed', async () => {
  const [whole, removed] = [await inputsOf(undefined), await inputsOf({ [FILE]: null })];
  expect(layOut(whole, { skillsFolder: 'installed' } as never).files.map(({ to }) => to)).toEqual([
    'installed/pdf/SKILL.md',
  ]);
  expect([removed.skills, layOut(removed, { skillsFolder: 'installed' } as never).files]).toEqual([[], []]);
});
