import { describe, expect, it } from 'vitest';
import { skillFile } from '../support/folders.js';
import { judged, load, loadFile, PDF, skillAt } from './load.js';

describe('the standard and its relatives', () => {
  it.each([
    ['assertions', { evals: [{ prompt: 'P', assertions: ['S'] }] }],
    ['expectations', { skill_name: 'pdf', evals: [{ prompt: 'P', expected_output: 'E', expectations: ['S'] }] }],
    ['objects with text', [{ task: 'P', trap: 'T', assertions: [{ id: '1.1', text: 'S', type: 'semantic' }] }]],
    ['a type with no operand', [{ prompt: 'P', assertions: [{ description: 'S', type: 'contains' }] }]],
    ['objects with check', { evals: [{ query: 'P', assertions: [{ name: 'n', check: 'S' }] }] }],
    ['one expected_behavior', { evals: [{ input: 'P', expected_behavior: 'S', files: null, _pattern: 'x' }] }],
    ['only an expected_output', { evals: [{ prompt: ' P\n', expected_output: 'S', assertions: [] }] }],
  ])('reads %s', async (_, content) => {
    const { cases, problems } = await loadFile(content);
    expect(cases).toMatchObject([{ prompt: 'P', checks: [judged('S')], trigger: undefined }]);
    expect(problems).toEqual([]);
  });

  it('keeps ids of any type, and derives absent ones from the prompt alone', async () => {
    const evals = [{ id: 0 }, { id: ' A1 ' }, { prompt: 'First one' }, { prompt: 'Second' }].map((entry) => ({
      prompt: 'P',
      expected_output: 'E',
      ...entry,
    }));
    const ids = async (list: object[]) => (await loadFile({ evals: list })).cases.map(({ id }) => id);
    const forward = await ids(evals);
    expect(forward).toEqual(['0', 'A1', expect.stringMatching(/^first-one-\w{6}$/), expect.stringMatching(/^second-/)]);
    expect(await ids(evals.toReversed())).toEqual(forward.toReversed());
  });

  it.each([
    [
      { type: 'contains_phrase', phrase: 'x' },
      { kind: 'output', match: { contains: 'x' }, negate: false },
    ],
    [
      { type: 'not_contains', phrase: 'x' },
      { kind: 'output', match: { contains: 'x' }, negate: true },
    ],
    [
      { type: 'contains_pattern', pattern: 'a|b' },
      { kind: 'output', match: { pattern: 'a|b' }, negate: false },
    ],
    [
      { type: 'not_contains_pattern', pattern: 'a' },
      { kind: 'output', match: { pattern: 'a' }, negate: true },
    ],
    [
      { type: 'regex', value: 'a+' },
      { kind: 'output', match: { pattern: 'a+' }, negate: false },
    ],
    [
      { type: 'file_exists', path: 'out\\a.md' },
      { kind: 'file', path: 'out/a.md', negate: false },
    ],
    [
      { type: 'file_not_contains', path: 'a', value: 'x' },
      { kind: 'file', match: { contains: 'x' }, negate: true },
    ],
    [{ type: 'file_contains', value: 'x' }, judged('S')],
    [{ type: 'word_count', value: 3 }, judged('S')],
    [{ type: 'semantic', file: 'a.md' }, judged('S (in a.md)')],
    [{ type: 'file_exists', path: '*.md' }, judged('S')],
    [
      { type: 'contains', pattern: 'print(' },
      { kind: 'output', match: { contains: 'print(' } },
    ],
    [
      { type: 'regex_match', target: 'a.json', pattern: 'x' },
      { kind: 'file', path: 'a.json', match: { pattern: 'x' } },
    ],
  ])('reads the typed assertion %j', async (assertion, check) => {
    const { cases } = await loadFile({ evals: [{ prompt: 'P', assertions: [{ text: 'S', ...assertion }] }] });
    expect(cases[0].checks).toMatchObject([check]);
  });

  it("runs a case despite another tool's severity and check type, and says so", async () => {
    const entry = {
      prompt: 'P',
      severity: 'high',
      expected_output: { a: 1 },
      assertions: [{ type: 'words', value: 3 }],
    };
    const { cases, codes } = await loadFile({ skill_name: '', evals: [entry] });
    expect(cases).toMatchObject([
      {
        severity: undefined,
        reference: '{"a":1}',
        checks: [judged('This requirement is met: {"type":"words","value":3}')],
      },
    ]);
    expect(codes).toEqual(['unknown-check', 'unknown-value']);
  });

  it("finds files from the skill, the eval file's folder or the root, and keeps their paths", async () => {
    const files = ['evals\\files\\a.txt', 'files/b', 'data/c.txt', '../../data/c.txt', { path: 'd.txt', content: '' }];
    const { cases } = await loadFile({ evals: [{ prompt: 'P', expected_output: 'E', files }] }, 'evals.json', {
      'skills/pdf/evals/files/a.txt': 'a',
      'skills/pdf/evals/files/b/inner.txt': 'b',
      'data/c.txt': 'c',
    });
    expect(cases[0].fixtures).toEqual([
      { kind: 'copy', from: 'skills/pdf/evals/files/a.txt', to: 'evals/files/a.txt' },
      { kind: 'copy', from: 'skills/pdf/evals/files/b', to: 'files/b' },
      { kind: 'copy', from: 'data/c.txt', to: 'data/c.txt' },
      { kind: 'copy', from: 'data/c.txt', to: 'data/c.txt' },
      { kind: 'text', content: '', to: 'd.txt' },
    ]);
  });

  it('lets a missing fixture cost only its own case', async () => {
    const entry = { prompt: 'P', expected_output: 'E' };
    const { cases, problems } = await loadFile({
      evals: [
        { ...entry, id: 1, files: ['gone.txt'] },
        { ...entry, id: 2 },
      ],
    });
    expect(cases.map(({ fault }) => fault)).toEqual(['The fixture gone.txt is missing.', undefined]);
    expect(problems).toMatchObject([{ level: 'warning', code: 'missing-fixture', line: 8, skill: 'skills/pdf' }]);
  });
});

describe('NVIDIA', () => {
  const entry = { id: 'n', question: 'Q', ground_truth: 'G', expected_behavior: ['S'], expected_skill: 'pdf' };

  it.each([
    ['a bare array', [entry]],
    ['{skill, cases}', { skill: 'pdf', cases: [entry] }],
    ['one bare case', entry],
  ])('reads %s', async (_, content) => {
    const { suite, problems } = await loadFile(content);
    expect(suite).toMatchObject({
      dialect: 'nvidia',
      cases: [{ id: 'n', prompt: 'Q', reference: 'G', checks: [judged('S')], trigger: { expect: 'fire' } }],
    });
    expect(problems).toEqual([]);
  });

  it('reads {skills, expects} under any name, for its first platform', async () => {
    const expects = [{ query: 'Run on {{platform}}', checks: ['Uses {{platform}}'] }];
    const { cases } = await loadFile({ skills: ['pdf'], platforms: ['cpu', 'gpu'], expects }, 'hosted.json');
    expect(cases).toMatchObject([{ prompt: 'Run on cpu', checks: [judged('Uses cpu')] }]);
  });

  it('reads negatives, another expected skill, must_not and an empty array', async () => {
    const entries = [
      { ...entry, id: 1, expected_skill: null, must_not: ['N'] },
      { ...entry, id: 2, expected_skill: 'csv', expected_script: 'run.py' },
    ];
    expect((await loadFile(entries, 'evals.json', skillAt('skills/csv'))).cases).toMatchObject([
      { trigger: { expect: 'quiet' }, checks: [judged('S'), judged('N', true)] },
      { trigger: { expect: 'fire', skill: 'csv' }, reference: 'G\nExpected script: run.py' },
    ]);
    expect(await loadFile([])).toMatchObject({ suite: { cases: [] }, codes: ['empty-suite'] });
  });

  it('still judges a lone ground_truth beside must_not', async () => {
    const { cases } = await loadFile([{ question: 'Q', expected_skill: 'pdf', ground_truth: 'G', must_not: ['N'] }]);
    expect(cases).toMatchObject([{ checks: [judged('G'), judged('N', true)] }]);
  });
});

describe('trigger lists', () => {
  const flagged = (key: string) => [
    { [key]: 'Yes', should_trigger: true },
    { [key]: 'No', should_trigger: false },
  ];

  it.each([
    ['trigger-eval.json', flagged('query')],
    ['eval_queries.json', flagged('prompt')],
    ['trigger-cases.json', { skill: 'pdf', purpose: 'What should fire.', cases: flagged('prompt') }],
    ['triggering.json', { evals: flagged('query') }],
    ['triggers.json', { should_trigger: ['Yes'], should_not_trigger: ['No'] }],
    ['pdf.prompts.csv', 'id,should_trigger,prompt\na,true,Yes\nb,false,No\n'],
  ])('reads %s, where false is about this skill only', async (name, content) => {
    const { suite, problems } = await loadFile(content, name);
    const common = { checks: [], trials: 3, rule: { kind: 'trigger-rate', rate: 0.5 } };
    expect(suite).toMatchObject({
      dialect: 'triggers',
      cases: [
        { prompt: 'Yes', trigger: { expect: 'fire' }, ...common },
        { prompt: 'No', trigger: { expect: 'quiet' }, ...common },
      ],
    });
    expect(problems).toEqual([]);
  });

  it('refuses a row that says neither', async () => {
    const { problems } = await loadFile('prompt,should_trigger\nA,true\nB,\n', 'triggers.csv');
    expect(problems).toMatchObject([{ level: 'error', code: 'missing-key', line: 3 }]);
  });
});

describe('AMD', () => {
  const positive = {
    id: 'a',
    prompt: 'P',
    skill_should_trigger: true,
    note: 'N',
    expected_behavior: ['Does'],
    unexpected_behavior: ['Deletes'],
    logs_contain: ['Ran {port}'],
    files_exist: ['.\\out\\a.txt', '/b/'],
    workspace: 'evals/files/app',
  };
  const negative = { id: 'b', prompt: 'Q', skill_should_trigger: false };

  it('reads every key, and false means that no skill fires', async () => {
    const others = { 'skills/pdf/evals/files/app/main.py': '' };
    const { cases, problems } = await loadFile(
      { comment: ['C'], evaluations: [positive, negative] },
      'evals.json',
      others,
    );
    expect(problems).toEqual([]);
    expect(cases).toMatchObject([
      {
        trigger: { expect: 'fire' },
        overlays: [{ kind: 'copy', from: 'skills/pdf/evals/files/app', to: '.' }],
        checks: [
          { kind: 'file', path: 'out/a.txt' },
          { kind: 'file', path: 'b' },
          { kind: 'logs', match: { contains: 'Ran {port}', ignoreCase: true } },
          judged('Does'),
          judged('Deletes', true),
        ],
        raw: positive,
      },
      { trigger: { expect: 'none' }, checks: [] },
    ]);
  });

  it('gives the shared negatives no skill, even beside a skill at the root', async () => {
    const files = { 'SKILL.md': skillFile('pdf', 'Forms.'), 'eval/negatives.json': { evaluations: [negative] } };
    expect((await load(files)).suites).toMatchObject([{ skill: undefined, journal: 'eval/runs.jsonl' }]);
  });

  it('refuses a shared negative that should fire', async () => {
    const evaluations = [{ ...negative, skill_should_trigger: true }];
    const { broken } = await load({ ...PDF, 'eval/negatives.json': { evaluations } });
    expect(broken).toMatchObject([{ problems: [{ level: 'error', line: 6 }] }]);
  });

  it('reports all faults at once, each at its line', async () => {
    const evaluations = [{ id: 'a', skill_should_trigger: 'maybe' }, negative, negative, 7];
    const { problems, suites } = await loadFile({ evaluations });
    expect(suites).toEqual([]);
    expect(problems.map(({ code, line }) => [code, line])).toEqual([
      ['missing-key', 3],
      ['invalid-value', 5],
      ['invalid-value', 17],
      ['duplicate-id', 12],
    ]);
  });
});

describe('BMAD', () => {
  const first = { evals: [{ id: 'A1', prompt: 'P', expectations: ['S'], timeout: 900, files: ['docs/in.md'] }] };
  const second = [{ id: 'A1', input: 'I', rubric: ['S'], state_prefix: 'So far.\n\n\n' }];
  const common = { ...PDF, 'docs/in.md': 'root', 'skills/pdf/docs/in.md': 'skill' };
  const setups = { 'evals/pdf/setup/.config': '', 'evals/pdf/A1/setup/b': '' };
  const overlays = ['evals/pdf/setup', 'evals/pdf/A1/setup'].map((from) => ({ kind: 'copy', from, to: '.' }));
  const caseOf = async (files: object, given = {}) => (await load({ ...common, ...files }, given)).suites[0].cases[0];

  it('stages the project, the base overlay, the case overlay and fixtures from the root', async () => {
    expect(await caseOf({ 'evals/pdf/evals.json': first, ...setups })).toMatchObject({
      overlays: [{ kind: 'project' }, ...overlays],
      fixtures: [{ from: 'docs/in.md', to: 'docs/in.md' }],
      timeoutSeconds: 900,
    });
  });

  it('copies the project only with a sign of BMAD, or as the setting says', async () => {
    const suite = { 'evals/pdf/evals.json': first };
    expect((await caseOf(suite)).overlays).toEqual([]);
    expect((await caseOf({ ...suite, '_bmad/config.yaml': '' })).overlays).toEqual([{ kind: 'project' }]);
    expect((await caseOf(suite, { projectWorkspace: true })).overlays).toEqual([{ kind: 'project' }]);
    expect((await caseOf({ ...suite, ...setups }, { projectWorkspace: false })).overlays).toEqual(overlays);
  });

  it.each([[second], [{ cases: second }]])(
    'starts the second generation empty, after its state_prefix',
    async (content) => {
      const found = await caseOf({ 'evals/pdf/cases.json': content, '_bmad/config.yaml': '' });
      expect(found).toMatchObject({ prompt: 'So far.\n\nI', checks: [judged('S')], overlays: [] });
    },
  );
});

it.each([
  ['promptfoo', 'promptfooconfig.yaml', 'providers: [echo]\ntests: [{vars: {prompt: P}}]\n'],
  ['patternfly', 'eval.yaml', 'dataset: {path: cases}\njudges: []\n'],
])('names %s (%s) as not supported', async (dialect, name, content) => {
  const { broken, problems } = await loadFile(content, name);
  expect(broken).toMatchObject([{ dialect, unsupported: true, skill: { name: 'pdf' } }]);
  expect(broken[0].owns).toContain('skills/pdf/evals');
  expect(problems).toMatchObject([
    { level: 'warning', message: expect.stringContaining(`${dialect} suite, which is not`) },
  ]);
});

it('reads a pmstack suite only when it is given by path', async () => {
  const content = {
    target: { type: 'http', url: 'http://127.0.0.1:1' },
    test_cases: [{ id: 'a', input: 'I', severity: 'P0', expected_behavior: 'E' }],
  };
  const files = { 'outputs/eval-x.yaml': JSON.stringify(content) };
  expect((await load(files)).reasons).toEqual({ 'outputs/eval-x.yaml': 'runs only when given by path' });
  expect((await load(files, { paths: ['outputs/eval-x.yaml'] })).suites).toMatchObject([{ dialect: 'pmstack' }]);
});
