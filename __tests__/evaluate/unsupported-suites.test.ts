// A suite in a format that does not run, such as promptfoo's, belongs to another tool.
import { expect, test } from 'vitest';
import { repository, skillFile } from '../support/folders.js';
import { pullRequest, runOn } from '../support/literal-agent.js';

const THEIRS = 'skills/pdf/evals/promptfooconfig.yaml';
const OURS = 'skills/pdf/evals/evals.yaml';
const PROMPTFOO = 'providers: [echo]\ntests: [{vars: {prompt: P}}]\n';
const saying = (body: string) => ({ 'skills/pdf/SKILL.md': skillFile('pdf', 'Handles forms well.', body) });
const ALONE = { ...saying('Flatten it.'), [THEIRS]: PROMPTFOO };
const BESIDE = { ...ALONE, [OURS]: 'evals: [{prompt: Fill in the form, assertions: [{contains: Flatten}]}]\n' };
const EDIT = { [THEIRS]: `${PROMPTFOO}description: Forms\n` };

test('editing one blocks nothing, and is warned of', async () => {
  const { verdict, problems } = await pullRequest(BESIDE, EDIT);
  expect(verdict).toBe('skipped');
  expect(problems).toMatchObject([{ level: 'warning', code: 'unsupported-dialect', file: THEIRS }]);
});

test("editing one with its skill leaves the verdict to the skill's cases", async () => {
  expect((await pullRequest(BESIDE, { ...EDIT, ...saying('Flatten it last.') })).verdict).toBe('pass');
  expect((await pullRequest(BESIDE, { ...EDIT, ...saying('Sign it.') })).verdict).toBe('fail');
});

test('a change to a skill that has no other is not green, unless the file is excluded', async () => {
  expect((await pullRequest(ALONE, saying('Sign it.'))).verdict).toBe('inconclusive');
  const excluded = await pullRequest({ ...ALONE, 'skill-evals.yaml': `exclude: [${THEIRS}]\n` }, saying('Sign it.'));
  expect([excluded.verdict, excluded.notes.map(({ code }) => code)]).toEqual(['skipped', ['no-evals']]);
});

test('a suite of ours that is rewritten as one drops out', async () => {
  const path = 'skills/pdf/evals/quality.yaml';
  const record = await pullRequest({ ...saying('Flatten it.'), [path]: BESIDE[OURS] }, { [path]: PROMPTFOO });
  expect(record).toMatchObject({ verdict: 'inconclusive', reason: expect.stringContaining(path) });
});

test('asking for one by its path is an error', async () => {
  await expect(runOn(repository(BESIDE), { paths: [THEIRS] })).rejects.toThrow('not supported');
});
