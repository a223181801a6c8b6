// Suites whose place or name says only roughly which skill they are about.
import { describe, expect, it } from 'vitest';
import { load, ONE_CASE, PDF, skillAt } from './load.js';

const TWO = { ...PDF, ...skillAt('skills/form-filler') };
const LIST = { cases: [{ request: 'Fill it in', acceptance: ['It is filled in'] }] };

it.each([
  'evals/form_filler.smoke.json',
  'evals/test_form_filler_skill.json',
  'tests/form-filler-eval/scenarios/one.json',
  'scripts/trigger-cases/form-filler.json',
  'skills/form-filler/references/evals.json',
])('%s is about the skill that it names', async (path) => {
  const { links, codes } = await load({ ...TWO, [path]: LIST });
  expect([links, codes]).toEqual([{ [path]: 'skills/form-filler' }, []]);
});

it.each([
  ['names another skill', { skill_name: 'csv', ...ONE_CASE }],
  ['does not load', { evals: [{ assertions: 7 }] }],
])("an eval file among a skill's references is an example if it %s", async (_, content) => {
  const path = 'skills/pdf/references/evals.json';
  const { suites, broken, reasons, codes } = await load({ ...PDF, [path]: content });
  expect([suites, broken, codes, reasons[path]]).toEqual([[], [], [], 'an example or a fixture']);
});

describe('a suite at the top that names no skill', () => {
  const TOP = { 'evals/evals.json': ONE_CASE };

  it.each([
    ['the others are named after', { ...PDF, ...skillAt('skills/pdf-merge'), ...skillAt('.claude/skills/release') }],
    ['the plugin is named after', { ...TWO, '.claude-plugin/plugin.json': { name: 'pdf' } }],
  ])('belongs to the skill that %s', async (_, files) => {
    expect((await load({ ...files, ...TOP })).links).toEqual({ 'evals/evals.json': 'skills/pdf' });
  });

  it('is not guessed among equals', async () => {
    const { links, codes } = await load({ ...TWO, ...TOP });
    expect([links, codes]).toEqual([{}, ['unlinked-suite']]);
  });

  it("keeps its meaning of 'no skill at all' where each case says which fires", async () => {
    const cases = [
      { prompt: 'A', expected: 'pdf-merge' },
      { prompt: 'B', expected: null },
    ];
    const { suites } = await load({
      ...PDF,
      ...skillAt('skills/pdf-merge'),
      'tests/skill-routing-cases.json': { cases },
    });
    expect(suites[0].cases.map(({ trigger }) => trigger)).toEqual([
      { expect: 'fire', skill: 'pdf-merge' },
      { expect: 'none' },
    ]);
  });

  it('asks only that a skill stays out, where a case names only that one', async () => {
    const cases = [
      { prompt: 'A', should_trigger: false, forbidden_skills: ['pdf'] },
      { prompt: 'B', expected_skills: [], forbidden_skills: ['pdf'] },
    ];
    const { suites } = await load({ ...TWO, 'evals/triggers.json': { cases } });
    expect(suites.map(({ skill, cases }) => [skill?.name, cases.map(({ trigger }) => trigger)])).toEqual([
      ['pdf', [{ expect: 'quiet' }]],
      [undefined, [{ expect: 'none' }]],
    ]);
  });

  it('takes a skill and the command that leads to it for that skill, and loses only a case that it cannot read', async () => {
    const cases = [
      { prompt: 'A', expected_skill: ['office:pdf', 'office:fill'] },
      { prompt: 'B', expected_skill: ['office:a', 'office:b'] },
    ];
    const { suites } = await load({ ...TWO, 'evals/office.json': { cases } });
    expect(suites[0].cases).toMatchObject([
      { trigger: { expect: 'fire', skill: 'pdf' } },
      { fault: expect.any(String) },
    ]);
  });
});

it.each([
  ['pdf-forms', { 'evals/evals.json': 'skills/pdf' }],
  ['csv-forms', {}],
])('the only skill takes a suite for "%s" if that may be its old name', async (skill_name, expected) => {
  expect((await load({ ...PDF, 'evals/evals.json': { skill_name, ...ONE_CASE } })).links).toEqual(expected);
});

it("an application's scenarios are no suite, and a skill's are", async () => {
  const text = '## One\n\n**Prompt:** "Fill it in"\n**Expected:** It is filled in\n';
  const linksWith = async (scenarios: string) => {
    const { links, codes } = await load({ ...PDF, 'skills/pdf/tests/scenarios.md': scenarios });
    return [Object.values(links), codes];
  };
  expect(await linksWith(text)).toEqual([[], []]);
  expect(await linksWith(`Run each with the skill.\n\n${text}`)).toEqual([['skills/pdf'], []]);
});

it("another runner's eval.yaml beside a skill is listed", async () => {
  const tasks = [{ instruction: 'Fill it in', graders: [{ run: 'sh grade.sh' }] }];
  const { reasons, codes } = await load({ ...PDF, 'skills/pdf/eval.yaml': JSON.stringify({ tasks }) });
  expect([Object.keys(reasons), codes]).toEqual([['skills/pdf/eval.yaml'], ['unread-cases']]);
});
