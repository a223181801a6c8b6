// Which files are suites, which of those block, and what they hide from trials.
import { describe, expect, it, vi } from 'vitest';
import { stringify } from 'yaml';
import { parseYaml } from '../../src/files/parse-yaml.js';
import { skillFile } from '../support/folders.js';
import { load, loadFile, ONE_CASE, PDF, skillAt } from './load.js';

vi.mock('../../src/files/parse-yaml.js', { spy: true });

const CUT_SHORT = '{ "evals": [{ "prompt": ';
const WAZA = 'skill: other\ntasks: ["tasks/*.yaml"]\n';
const LAYOUTS = {
  'one skill': PDF,
  'two skills': { ...PDF, ...skillAt('skills/csv') },
  'a skill at the root': { 'SKILL.md': skillFile('pdf', 'Fills in PDF forms.') },
};

describe.each(Object.entries(LAYOUTS))('beside %s', (_, skills) => {
  it.each([
    ['ml/eval.yaml', 'dataset: mnist\nmetrics: [accuracy]\n'],
    ['ml/eval.yaml', 'dataset: {{ name }}: [\n'],
    ['ml/evals.json', { accuracy: 0.9 }],
    ['ml/evals.json', [{ epoch: 1, loss: 0.3 }]],
    ['ml/evals.json', { evaluations: { accuracy: 0.9 } }],
    ['ml/evals.json', '{ broken'],
    ['ml/evals/eval.yaml', WAZA],
    ['ml/eval.yaml', 'dataset: a\njudges: [b]\n'],
    ['eval.yaml', 'dataset: mnist\n'],
    ['tests/parser/unclosed.json', CUT_SHORT],
    ['tests/parser/evals.json', CUT_SHORT],
    ['tests/bad.yaml', 'turns: [\n'],
    ['tests/home.yaml', 'name: home\nsensor: !include sensors.yaml\n'],
    ['load/scenarios/peak.yaml', 'name: {{ peak }}: [\n'],
  ])("%s with %j is another tool's", async (path, content) => {
    const { suites, broken, problems } = await load({ ...skills, [path]: content });
    expect([suites, broken, problems.filter(({ level }) => level === 'error')]).toEqual([[], [], []]);
  });
});

it.each([
  ['skills/pdf/tests/unclosed.json', CUT_SHORT],
  ['skills/pdf/scripts/eval.yaml', 'steps: {{ n }}: [\n'],
  ['skills/pdf/triggers.json', { onSave: 'lint' }],
  ['skills/pdf/evals/benchmark.json', { skill_name: 'pdf', evals: [{ id: 1, with_skill: 0.9 }] }],
  ['skills/pdf/evals/results.json', { evals: [{ prompt: 'P', assertions: [{ text: 'T', passed: true }] }] }],
  ['skills/pdf/evals/template.json', { evals: [{ prompt: '<what the user asks>', assertions: ['TODO'] }] }],
])('%s with %j is no suite, though it lies in a skill', async (path, content) => {
  for (const given of [{}, { paths: ['skills/pdf'] }]) {
    const { suites, broken } = await load({ ...PDF, [path]: content }, given);
    expect([suites, broken]).toEqual([[], []]);
  }
});

it.each([
  ['skills/pdf/evals/evals.json', '{ broken'],
  ['skills/pdf/evals/evals.yaml', ''],
  ['skills/pdf/evals.json', { accuracy: 0.9 }],
  ['skills/pdf/evals/bug-report.json', CUT_SHORT],
  ['skills/pdf/evals/bug-report.yaml', stringify({ evls: ONE_CASE.evals })],
  ['skills/pdf/evals/eval.yaml', WAZA],
  ['skills/pdf/tests/evals.json', CUT_SHORT],
  ['evals/pdf/evals.json', '{ broken'],
  ['tests/pdf/eval.yaml', 'dataset: a\njudges: [b]\n'],
  ['qa/evals.json', { skill_name: 'pdf', evals: 'none' }],
  ['eval/negatives.json', '{ broken'],
])('%s with %j is a broken suite, until it is excluded', async (path, content) => {
  const files = { ...LAYOUTS['two skills'], [path]: content };
  expect((await load(files)).broken).toMatchObject([{ path }]);
  const { broken, problems } = await load(files, { exclude: [path] });
  expect([broken, problems]).toEqual([[], []]);
});

it.each(['bug-report.yaml', 'feedback.json', 'email-template.yaml', 'template.json', 'benchmark.json', 'a.sample.yml'])(
  'runs a suite called %s',
  async (name) => {
    const suite = { evals: [{ prompt: 'Greet {{name}}', assertions: [{ json: { passed: true } }] }] };
    expect((await loadFile(name.endsWith('json') ? suite : stringify(suite), name)).cases).toHaveLength(1);
  },
);

it('runs the suite of a skill that is called like a folder of fixtures', async () => {
  const { links } = await load({ ...PDF, ...skillAt('skills/setup'), 'evals/setup/evals.json': ONE_CASE });
  expect(links).toEqual({ 'evals/setup/evals.json': 'skills/setup' });
});

describe('YAML', () => {
  it('is not parsed where its keys show that it is no suite', async () => {
    const rows = Array.from({ length: 3000 }, (_, id) => ({ id, input: 'a query', tags: ['a'] }));
    vi.mocked(parseYaml).mockClear();
    await load({
      ...PDF,
      'ml/eval.yaml': stringify({ name: 'ranker', task: 'ranking', rows }),
      'tests/cases.yaml': stringify(rows),
      'tests/api.yaml': stringify({ paths: { '/a': { query: 'q', checks: [], cases: rows.slice(0, 2) } } }),
      'skills/pdf/evals/evals.yaml': stringify(ONE_CASE),
    });
    expect(vi.mocked(parseYaml).mock.calls.map(([path]) => path)).toEqual(['skills/pdf/evals/evals.yaml']);
  });

  const evals = [{ prompt: 'P', assertions: [{ tool: 'a', args: { input: 1 } }] }];
  it.each([
    stringify({ evals }),
    stringify(evals),
    `# Cases\n---\n${stringify({ cases: evals }, { indentSeq: false })}`,
    stringify({ evals }).replace(/^/gm, '  '),
    stringify({ evals }, { defaultKeyType: 'QUOTE_DOUBLE' }),
    stringify({ evals }, { collectionStyle: 'flow' }),
    JSON.stringify({ evals }),
    JSON.stringify(evals, null, 2),
    `--- ${JSON.stringify({ evals })}`,
    'base: &base { prompt: P, should_trigger: true }\nevals: [*base]\n',
    'should_trigger:\n  - P\n',
  ])('is a suite in any style: %j', async (text) => {
    expect((await load({ ...PDF, 'skills/pdf/tests/smoke.yaml': text })).suites).toMatchObject([{ cases: [{}] }]);
  });
});

describe('checks that cannot be read', () => {
  const withKeys = (keys: object) => loadFile({ evals: [{ prompt: 'P', should_trigger: true, ...keys }] });

  it.each([3, true, {}, [null], [['A']], [{ contains: [] }]])('make an error of assertions: %j', async (assertions) => {
    expect((await withKeys({ assertions })).broken).toHaveLength(1);
  });

  it.each([
    { asertions: ['A'] },
    { assertions: ['A'], unexpeted_behavior: ['B'] },
    { assertions: [{ file: 'a.md', contians: 'B' }] },
    { assertions: [{ contains: 'B', nott: true }] },
    { assertions: [{ file: 'a.md', contains: null }] },
  ])('keep a case with %j from running', async (keys) => {
    const { cases, codes } = await withKeys(keys);
    expect(cases[0].fault).toMatch(/cannot be read|has no value/);
    expect(codes).toContain('unread-check');
  });

  it.each([null, [' ']])('are none in assertions: %j, with a warning', async (assertions) => {
    expect((await withKeys({ assertions })).codes).toEqual(['empty-check']);
  });

  const step = 'skills/pdf/evals/step/fixtures';
  const magpie = (files: object) =>
    load({
      ...PDF,
      [`${step}/system-prompt.md`]: 'Sort it.',
      [`${step}/a/report.md`]: 'A report.',
      [`${step}/a/expected.json`]: { has_title: true },
      [`${step}/assertions.json`]: { has_title: { type: 'non_empty', field: 'title' } },
      ...files,
    });

  it.each([
    ['assertions.json', '{ broken'],
    ['assertions.json', []],
    ['assertions.json', { has_title: 'non_empty' }],
    ['a/expected.json', '{ broken'],
    ['a/expected.json', 'null'],
    ['a/expected.json', '"yes"'],
  ])("make an error of Magpie's %s with %j", async (name, content) => {
    expect((await magpie({ [`${step}/${name}`]: content })).broken).toHaveLength(1);
  });

  it('keep a Magpie case that has lost its report', async () => {
    const { suites } = await magpie({ [`${step}/b/expected.json`]: { has_title: true } });
    expect(suites[0].cases.map(({ fault }) => fault)).toEqual([undefined, 'report.md is missing.']);
  });
});

describe('a suite hides', () => {
  const owned = async (files: object) => {
    const { suites, broken } = await load({ ...PDF, ...files });
    return [...suites, ...broken].flatMap(({ owns = [] }) => owns.map((path) => path.replace('skills/pdf/', '')));
  };

  it.each(['scripts/eval', 'model-eval'])('only itself in %s', async (folder) => {
    expect(await owned({ [`skills/pdf/${folder}/evals.json`]: ONE_CASE })).toEqual([`${folder}/evals.json`]);
  });

  it('no folder that holds a file which the skill points to', async () => {
    const files = { 'skills/pdf/eval/evals.json': ONE_CASE, 'skills/pdf/eval/score.py': '' };
    const saying = (body: string) => ({ ...files, 'skills/pdf/SKILL.md': skillFile('pdf', 'Fills in forms.', body) });
    expect(await owned(saying('Run `./eval/score.py`.'))).toEqual(['eval/evals.json']);
    expect(await owned(saying('It is tested by eval/evals.json.'))).toEqual(['eval/evals.json', 'eval']);
  });

  it('nothing where its format is unknown', async () => {
    expect(await owned({ 'skills/pdf/eval/eval.yaml': 'steps: 3\n' })).toEqual([]);
  });
});
