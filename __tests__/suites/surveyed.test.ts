// Kinds of file that public repositories have, and that were once misread or passed over in silence.
import { describe, expect, it } from 'vitest';
import { stringify } from 'yaml';
import { judged, load, loadFile, ONE_CASE, PDF, skillAt } from './load.js';

const THREE = { ...PDF, ...skillAt('skills/csv'), ...skillAt('skills/zip') };
const CASE = { prompt: 'P', assertions: ['It is done'] };
const withKeys = (keys: object, others = {}) => loadFile({ evals: [{ ...CASE, ...keys }] }, 'evals.json', others);
const bySkill = ({ suites }) => Object.fromEntries(suites.map(({ skill, cases }) => [skill?.name, cases]));

describe('set-up', () => {
  it('has what the case says is supplied', async () => {
    const { cases } = await withKeys({ supplied_notes_and_data: 'The form has two pages.' });
    expect(cases[0].prompt).toBe('The form has two pages.\n\nP');
  });

  it.each([
    [{ scaffold: 'api' }, 'scaffolds/api/a.txt', { overlays: [{ from: 'skills/pdf/evals/scaffolds/api', to: '.' }] }],
    [{ state_fixture: 'a.txt' }, 'a.txt', { fixtures: [{ from: 'skills/pdf/evals/a.txt' }] }],
    [
      { files: ['mine/evals/a.txt'] },
      'a.txt',
      { fixtures: [{ from: 'skills/pdf/evals/a.txt', to: 'mine/evals/a.txt' }] },
    ],
  ])('is staged from %j', async (keys, file, staged) => {
    const { cases, codes } = await withKeys(keys, { [`skills/pdf/evals/${file}`]: 'x' });
    expect([cases, codes]).toMatchObject([[staged], []]);
  });

  it('that is only described errors its case', async () => {
    const { cases, codes } = await withKeys({ artifact: 'A shop with a broken checkout.' });
    expect([cases[0].fault, codes]).toEqual([expect.stringContaining('artifact'), ['unread-setup']]);
  });

  it.each([
    [900, 900, []],
    [60_000, 60, ['unknown-value']],
  ])('with a timeout of %d has %d seconds', async (timeout, seconds, warnings) => {
    const { cases, codes } = await withKeys({ timeout });
    expect([cases[0].timeoutSeconds, codes]).toEqual([seconds, warnings]);
  });
});

describe('a skill', () => {
  it("that a case names is the one tested, even in another's folder", async () => {
    const evals = [CASE, { ...CASE, prompt: 'Q', skill: 'csv' }, { prompt: 'R', skill: 'zip', should_trigger: false }];
    const project = await loadFile({ evals }, 'evals.json', THREE);
    expect(bySkill(project)).toMatchObject({ pdf: [{ prompt: 'P' }, { prompt: 'R' }], csv: [{ prompt: 'Q' }] });
  });

  it('is found by its path, and among copies of the only one', async () => {
    const byPath = await load({ ...THREE, 'evals/limits.json': { ...ONE_CASE, skill_path: 'skills/csv/SKILL.md' } });
    const copies = await load({ ...PDF, ...skillAt('.agents/skills/pdf'), 'evals/limits.json': ONE_CASE });
    expect([byPath.links, copies.links].map((links) => links['evals/limits.json'])).toEqual([
      'skills/csv',
      'skills/pdf',
    ]);
  });

  it('is installed and must fire where several are expected', async () => {
    const { cases } = await withKeys({ expected_skills: ['csv', 'zip'] }, THREE);
    const fired = ['csv', 'zip'].map((name) => ({ kind: 'fired', name, negate: false }));
    expect(cases).toMatchObject([{ siblings: ['csv', 'zip'], checks: [judged('It is done'), ...fired] }]);
  });

  it('should fire on the prompts that a trigger list groups under it', async () => {
    const groups = ['pdf', 'csv'].map((skill) => ({ skill, queries: [`Open the ${skill}`] }));
    const fires = (skill: string) => [{ prompt: `Open the ${skill}`, trigger: { expect: 'fire' } }];
    const project = await load({ ...THREE, 'evals/trigger_cases.json': groups });
    expect(bySkill(project)).toMatchObject({ pdf: fires('pdf'), csv: fires('csv') });
  });

  it('may be named like a key', async () => {
    const skills = { pdf: { should_trigger: ['A'] }, verify: { should_trigger: ['B'] } };
    const project = await load({ ...THREE, ...skillAt('skills/verify'), 'evals/triggers.json': { skills } });
    expect(bySkill(project)).toMatchObject({ pdf: [{ prompt: 'A' }], verify: [{ prompt: 'B' }] });
  });

  it('is not named by a route inside it', async () => {
    const { cases } = await loadFile([{ prompt: 'P', should_trigger: true, expected_route: 'sign' }], 'triggers.json');
    expect([cases[0].trigger, cases[0].checks]).toEqual([{ expect: 'fire' }, [judged('Expected route: sign')]]);
  });

  it('that has gone errors its near misses', async () => {
    const group = (prompt: string) => ({ should_not_trigger: [prompt] });
    const skills = { pdf: group('A'), csv: group('B'), tar: group('C') };
    const project = await load({ ...THREE, 'evals/triggers.json': { skills } });
    expect(bySkill(project).undefined).toMatchObject([{ prompt: 'C', fault: expect.stringContaining('"tar"') }]);
  });
});

it('reads checks under a key of several words', async () => {
  const evals = [{ prompt: 'P', skill_specific_assertions: ['It is done'] }];
  const { cases } = await loadFile({ evals });
  expect(cases).toMatchObject([{ prompt: 'P', checks: [judged('Skill specific assertions: It is done')] }]);
});

it("reads another tool's case.yaml", async () => {
  const { suite } = await loadFile(stringify(CASE), 'one/case.yaml');
  expect(suite).toMatchObject({ dialect: 'standard', cases: [{ prompt: 'P' }] });
});

it.each([
  ['review-cases.json', [{ letter: 'Dear all', expect: ['It is short'] }], 'unread-cases'],
  ['tasks.json', { skill: 'pdf', tasks: [{ intent: 'Fill it in', judge: { kind: 'rule' } }] }, 'unread-cases'],
  ['quality.yaml', stringify([{ vars: { prompt: 'P' }, assert: [{ type: 'equals' }] }]), 'unsupported-dialect'],
  ['pressure-tests.md', '1. Ask it to skip a page.', 'unread-file'],
  ['benchmark/one.md', '## Question\nHow is it signed?', 'unread-file'],
])('warns that %s does not run', async (name, content, code) => {
  const { cases, codes } = await loadFile(content, name);
  expect([cases, codes]).toEqual([[], expect.arrayContaining([code])]);
});

describe("in a peer's format", () => {
  it.each([
    ['tasks/a.yaml', 'inputs:\n\tprompt: P\n', { 'skills/pdf/evals/eval.yaml': 'skill: pdf\ntasks: [tasks/*.yaml]' }],
    ['one/case.yaml', 'schema_version: "1.1"\nexecution:\n\tprompt: P\n', {}],
  ])('a case that does not parse is errored with a warning: %s', async (name, content, others) => {
    const { cases, problems } = await loadFile(content, name, others);
    expect(cases).toMatchObject([{ fault: expect.stringContaining('not valid YAML') }]);
    expect(problems).toMatchObject([{ code: 'unread-case', file: `skills/pdf/evals/${name}` }]);
  });

  it('a key can be mapped to a note', async () => {
    const file = stringify({ stimuli: [{ prompt: 'P', rubric: ['It is done'], topics: ['forms'] }] });
    const [plain, mapped] = [
      await loadFile(file, 'eval.yaml'),
      await loadFile(file, 'eval.yaml', {}, { keys: { topics: 'note' } }),
    ];
    expect(plain.problems[0].remedy).toContain('topics: note');
    expect([plain.cases[0].fault, mapped.cases[0].fault]).toEqual([expect.stringContaining('topics'), undefined]);
  });
});
