import { expect, test } from 'vitest';
import { loadSettings } from '../../../src/options/load.js';
import { Contents } from '../../../src/run/staging/contents.js';
import { editSkills } from '../../../src/run/staging/skill-edits.js';
import { InputBuilder } from '../../../src/run/staging/trial-inputs.js';
import { loadProject } from '../../../src/suites/project.js';
import { folder, skillFile } from '../../support/folders.js';
import { skill, suite } from '../../support/library.js';

const FILE = 'skills/pdf/SKILL.md';
const withBody = (body) => skillFile('pdf', 'Handles pdf work.', body);

/** The inputs of a behavior case, with these edits. */
async function inputsOf(files, more = {}) {
  const root = folder(skill('pdf', suite({ id: 'a', prompt: 'Go', assertions: ['Done'] }), '## Step\nOld.'));
  const project = await loadProject(root, await loadSettings({ root }));
  const [own] = project.suites;
  const contents = new Contents(project);
  const column = { agent: { skillsFolder: 'installed' } };
  const planned = { facts: { mode: 'behavior' }, column, suite: own, case: { ...own.cases[0], ...more } };
  const builder = new InputBuilder(contents, async () => project, []);
  return builder.of(planned as never, 'head', files && editSkills(contents, files));
}

test.for([
  ['no edit', undefined, '## Step\nOld.\n\nAnswer in JSON.'],
  ['a rewritten section', { [FILE]: withBody('## Step\nNew.') }, '## Step\nNew.\n\nAnswer in JSON.'],
  ['a removed section', { [FILE]: withBody('## Other\nText.') }, 'Answer in JSON.'],
  ['a removed file', { [FILE]: null }, 'Answer in JSON.'],
])("a system prompt that is a skill's section follows %s", async ([, files, expected]) => {
  const system = { section: { file: FILE, heading: '## Step' }, suffix: 'Answer in JSON.' };
  expect((await inputsOf(files, { system })).system).toBe(expected);
});

test('a skill whose SKILL.md is removed is not installed', async () => {
  const [whole, removed] = [await inputsOf(undefined), await inputsOf({ [FILE]: null })];
  expect(whole.files().map(({ to }) => to)).toEqual(['installed/pdf/SKILL.md']);
  expect([removed.skills, removed.files()]).toEqual([[], []]);
});
