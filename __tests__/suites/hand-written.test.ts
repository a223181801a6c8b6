// The ways in which people vary the standard format by hand.
import { describe, expect, it } from 'vitest';
import { parse, stringify } from 'yaml';
import { skillFile } from '../support/folders.js';
import { judged, load, loadFile, ONE_CASE, PDF, skillAt } from './load.js';

const TWO = { ...PDF, ...skillAt('skills/csv') };
const CASE = { prompt: 'P', assertions: ['It is done'] };
const withKeys = (keys: object, others = {}, given = {}) =>
  loadFile({ evals: [{ ...CASE, ...keys }] }, 'evals.json', others, given);
const literal = (contains: string, negate = false) => ({ kind: 'output', match: { contains }, negate });
const pattern = (source: string, negate = false) => ({ kind: 'output', match: { pattern: source }, negate });
const pasted = (remedy = '') => parse(remedy.slice(remedy.indexOf('keys:\n')));

describe('a prompt', () => {
  it.each([
    { user_request: 'P' },
    { userPrompt: 'P' },
    { 'Input Query': 'P' },
    { input: { prompt: 'P' } },
    { messages: [{ role: 'user', content: 'P' }] },
    { prompt_file: 'prompts/a.md' },
  ])('is read from %j', async (keys) => {
    const others = { 'skills/pdf/evals/prompts/a.md': 'P\n' };
    const { cases, problems } = await loadFile({ evals: [{ ...keys, expected_behavior: 'S' }] }, 'evals.json', others);
    expect([cases, problems]).toMatchObject([[{ prompt: 'P', checks: [judged('S')] }], []]);
  });

  it.each([
    [{ context: 'The oven is broken.' }, 'The oven is broken.\n\nP'],
    [{ context: { branch: 'main' } }, 'branch: main\n\nP'],
    [{ input: 'Some text' }, 'Some text\n\nP'],
  ])('comes after %j', async (keys, prompt) => {
    expect((await withKeys(keys)).cases).toMatchObject([{ prompt }]);
  });

  it('opens a conversation with its follow-ups', async () => {
    const { cases } = await withKeys({ context: 'C', follow_up: 'And then?' });
    expect(cases[0].conversation).toMatchObject({ turns: [{ user: 'C\n\nP' }, { user: 'And then?' }] });
  });

  it.each([
    ['Write to __WORK__/a.txt', ['prompt-placeholder']],
    ['Open {{workspace}}', ['prompt-placeholder']],
    ['Why is __DEV__ set, and {{name}} empty?', []],
  ])('such as %j gives %j', async (prompt, codes) => {
    expect((await withKeys({ prompt })).codes).toEqual(codes);
  });
});

describe('checks', () => {
  it.each([
    [{ success_criteria: ['It is short'] }, [judged('It is short')]],
    [{ expectations: ['It is done'] }, []],
    [
      { anti_expectations: ['Suggests nuts', 'Does not suggest peanuts'] },
      [judged('Suggests nuts', true), judged('Does not suggest peanuts')],
    ],
    [{ fail_if: ['Does not ask first'] }, [judged('Does not ask first', true)]],
    [{ mustContain: ['a'], should_not_contain: [{ regex: 'b+' }] }, [literal('a'), pattern('b+', true)]],
    [
      { forbidden_patterns: ['var\\s', 'global state'] },
      [pattern('var\\s', true), judged('Forbidden patterns: global state')],
    ],
    [{ must_contain_any: ['a', 'b'] }, [judged('Must contain any: ["a","b"]')]],
    [
      { expected_tone: 'dry', should_ask_first: false },
      [judged('Expected tone: dry'), judged('Should ask first', true)],
    ],
    [{ expected_files: ['out/a.md'] }, [{ kind: 'file', path: 'out/a.md' }]],
    [{ manual_checks: ['Looks good'] }, [{ kind: 'manual' }]],
    [
      { expected: { contains: ['a'], not_contains: 'b', mode: 'fast' } },
      [literal('a'), literal('b', true), judged('Mode: fast')],
    ],
    [{ rubric: { accuracy: 'Sums are right' } }, [judged('Accuracy: Sums are right')]],
    [{ grading: { assertions: ['It is short'] } }, [judged('It is short')]],
  ])('are read from %j', async (keys, checks) => {
    const { cases, problems } = await withKeys(keys);
    expect([cases[0].checks, problems]).toMatchObject([[judged('It is done'), ...checks], []]);
  });

  it.each([
    [{ type: 'contains_any', values: ['a.', 'b'] }, [pattern('a\\.|b')]],
    [{ text: 'S', check_method: 'grep_all', patterns: ['a|b', 'c'] }, [pattern('a|b'), pattern('c')]],
    [{ type: 'forbidden_text', value: 'a' }, [literal('a', true)]],
    [{ type: 'regex', pattern: 'a', expect: 'absent' }, [pattern('a', true)]],
    [
      { name: 'n', type: 'call', pattern: 'rm', negate: true },
      [judged('This requirement is met: {"name":"n","type":"call","pattern":"rm","negate":true}')],
    ],
    [{ type: 'contains', expected: 'a' }, [literal('a')]],
    [{ name: 'n', not_contains: 'a' }, [literal('a', true)]],
    [{ id: 'n', statement: 'S', passed: false, evidence: '' }, [judged('S')]],
    [
      { text: 'S', type: 'contains', value: 'a', min_count: 2 },
      [judged('S {"type":"contains","value":"a","min_count":2}')],
    ],
  ])('are read from the item %j', async (item, checks) => {
    const { cases, problems } = await withKeys({ assertions: [item] });
    expect([cases[0].checks, problems]).toMatchObject([checks, []]);
  });

  it('are read from a section, whose expected output is then the reference', async () => {
    const { cases } = await loadFile({
      evals: [{ prompt: 'P', execution: { expected_output: 'E', assertions: ['S'] } }],
    });
    expect(cases).toMatchObject([{ checks: [judged('S')], reference: 'E' }]);
  });

  it("of the whole file are each behavior case's", async () => {
    const evals = [CASE, { prompt: 'Q', should_trigger: false }];
    const { cases } = await loadFile({ common_assertions: ['It is polite'], evals });
    expect(cases.map(({ checks }) => checks)).toEqual([[judged('It is done'), judged('It is polite')], []]);
  });
});

describe('set-up', () => {
  const FILES = { 'skills/pdf/evals/fixtures/shelf/a.txt': 'a' };
  const shelf = { overlays: [{ from: 'skills/pdf/evals/fixtures/shelf', to: '.' }] };

  it.each([
    [{ fixture: 'fixtures/shelf' }, shelf],
    [{ fixture: 'shelf' }, shelf],
    [{ fixture: { path: 'shelf' } }, shelf],
    [{ fixture: 'shelf/a.txt' }, { fixtures: [{ to: 'shelf/a.txt' }] }],
    [{ input_files: { 'b.txt': 'b' } }, { fixtures: [{ kind: 'text', to: 'b.txt', content: 'b' }] }],
    [{ setup: { files: [{ name: 'b', content: '' }], commands: ['ls'] } }, { fixtures: [{ to: 'b' }], setup: ['ls'] }],
    [{ timeout_seconds: 180 }, { timeoutSeconds: 180 }],
    [{ timeout: '2m' }, { timeoutSeconds: 120 }],
    [{ timeout_ms: 5000 }, { timeoutSeconds: 5 }],
  ])('is read from %j', async (keys, read) => {
    const { cases, problems } = await withKeys(keys, FILES);
    expect([cases, problems]).toMatchObject([[read], []]);
  });
});

describe('whether the skill fires', () => {
  const [FIRE, QUIET] = [{ expect: 'fire' }, { expect: 'quiet' }];

  it.each([
    [{ should_activate: 'no' }, QUIET],
    [{ should_not_trigger: true }, QUIET],
    [{ prompt_type: 'anti_trigger' }, QUIET],
    [{ type: 'should_trigger' }, FIRE],
    [{ expected_output: 'The skill should NOT trigger. It just answers.' }, QUIET],
    [{ expected_output: 'Should not trigger a rebuild.' }, undefined],
    [{ type: 'negative', negative: true }, undefined],
    [{ forbidden_skills: ['pdf'] }, QUIET],
    [
      { expected_skills: ['csv'], forbidden_skills: ['pdf'] },
      { expect: 'fire', skill: 'csv' },
    ],
  ])('is read from %j', async (keys, trigger) => {
    const [only] = (await withKeys(keys, TWO)).cases;
    expect([only.trigger, only.fault]).toEqual([trigger, undefined]);
  });

  it.each([
    [
      'triggers.json',
      {
        queries: [
          { query: 'A', should_trigger: true },
          { query: 'B', should_trigger: false },
        ],
      },
    ],
    ['triggers.json', { positive: ['A'], negative: [{ prompt: 'B', why: 'It is near' }] }],
    ['triggers.json', { triggers: { should_trigger: ['A'], near_misses: ['B'] } }],
    [
      'routing.yaml',
      stringify([
        { prompt: 'A', expect: 'trigger' },
        { prompt: 'B', expect: 'no-trigger' },
      ]),
    ],
    ['triggers.jsonl', '{"prompt":"A","type":"positive"}\n\n{"prompt":"B","type":"negative"}\n'],
  ])('is read from the list %s %j', async (name, content) => {
    const { suite, problems } = await loadFile(content, name);
    const cases = [
      { prompt: 'A', trigger: FIRE, trials: 3 },
      { prompt: 'B', trigger: QUIET },
    ];
    expect([suite, problems]).toMatchObject([{ dialect: 'triggers', cases }, []]);
  });

  it('is read from a list that names a skill for each prompt', async () => {
    const cases = [
      { prompt: 'A', expected: 'csv' },
      { prompt: 'B', expected: 'none' },
      { prompt: 'C', expected: null },
    ];
    const { suites } = await load({ ...TWO, 'evals/triggers.json': { cases } });
    expect(suites[0].cases.map(({ trigger }) => trigger)).toEqual([
      { expect: 'fire', skill: 'csv' },
      { expect: 'none' },
      { expect: 'none' },
    ]);
  });

  it("is read from skill-creator's workspace, and its results are not", async () => {
    const list = [{ query: 'A', should_trigger: true }];
    const { links } = await load({
      ...TWO,
      'pdf-workspace/eval_set.json': list,
      'pdf-workspace/trigger-run.json': [{ ...list[0], trigger_rate: 1 }],
      'pdf-workspace/evals.json': ONE_CASE,
      'skills/pdf/evals/evals.json': ONE_CASE,
      'csv-workspace/evals/evals.json': ONE_CASE,
      'csv-workspace/iteration-1/evals.json': ONE_CASE,
      'pdf-workspace/iteration-1/trigger-eval.json': list,
    });
    expect(links).toEqual({
      'pdf-workspace/eval_set.json': 'skills/pdf',
      'skills/pdf/evals/evals.json': 'skills/pdf',
      'csv-workspace/evals/evals.json': 'skills/csv',
    });
  });
});

describe('cases', () => {
  it.each([
    ['more.json', { test_cases: [CASE] }],
    ['evals.json', { probes: [CASE] }],
    ['evals.json', { evals: [{ name: 'Group', tests: [CASE] }] }],
    ['evals.json', { evals: { first: CASE } }],
    ['one.json', { skills: ['pdf'], query: 'P', expected_behavior: ['It is done'] }],
    ['more.jsonl', JSON.stringify(CASE)],
  ])('are found in %s %j', async (name, content) => {
    const { cases, problems } = await loadFile(content, name);
    expect([cases, problems]).toMatchObject([[{ prompt: 'P', checks: [judged('It is done')] }], []]);
  });

  it('of several lists all run, unless a list is set aside', async () => {
    const one = [{ id: 1, ...CASE }];
    const { cases, codes } = await loadFile({ evals: one, safety: one, disabled_evals: one });
    expect([cases.map(({ id }) => id), codes]).toEqual([['1', 'safety-1'], ['unread-cases']]);
  });

  it.each([
    [
      {
        evals: [
          { ...CASE, id: 1, skill: 'pdf' },
          { ...CASE, id: 2, skill: 'csv' },
        ],
      },
    ],
    [{ pdf: { evals: [{ ...CASE, id: 'a' }] }, csv: { evals: [{ ...CASE, id: 'b' }] } }],
    [
      [
        { skill_name: 'pdf', evals: [{ ...CASE, id: 'a' }] },
        { skill_name: 'csv', evals: [{ ...CASE, id: 'b' }] },
      ],
    ],
  ])('of a shared file each run with the skill that they name: %j', async (content) => {
    const { suites, problems } = await load({ ...TWO, 'evals/evals.yaml': stringify(content) });
    expect([suites.map(({ skill, cases }) => [skill?.name, cases.length]), problems]).toEqual([
      [
        ['pdf', 1],
        ['csv', 1],
      ],
      [],
    ]);
  });

  it('are read from a folder with a task and its criteria', async () => {
    const files = {
      'evals/two/task.md': 'Fill in the PDF forms.\n',
      'evals/two/criteria.json': {
        type: 'weighted_checklist',
        checklist: [{ name: 'N', description: 'D', max_score: 9 }],
      },
      'evals/two/scenario.json': { description: 'Small', include: ['./inputs'] },
      'evals/two/inputs/a.txt': 'a',
    };
    const read = {
      id: 'two',
      prompt: 'Fill in the PDF forms.',
      checks: [judged('N: D')],
      fixtures: [{ to: 'inputs' }],
    };
    expect(await load({ ...PDF, ...files })).toMatchObject({ suites: [{ cases: [read] }], problems: [], leftOut: [] });
    expect((await load({ ...TWO, ...files })).suites).toMatchObject([
      { skill: { name: 'pdf' }, cases: [{ siblings: ['csv'], verbatim: true }] },
    ]);
  });
});

describe('a copy', () => {
  it('in an archive is left out where the skill has a live suite', async () => {
    const old = { ...PDF, 'history/pdf/old/evals/evals.json': ONE_CASE };
    const both = { ...old, 'skills/pdf/evals/evals.json': ONE_CASE };
    expect((await load(both)).reasons).toEqual({ 'history/pdf/old/evals/evals.json': 'an archived copy' });
    expect((await load(old)).suites).toHaveLength(1);
    expect(await load(both, { include: ['history'] })).toMatchObject({ suites: [{}, {}], codes: ['repeated-suite'] });
  });

  it('of a skill does not take the suite from the one that the manifest lists', async () => {
    const { links } = await load({
      ...PDF,
      'other/skills/pdf/SKILL.md': skillFile('pdf', 'Forms.'),
      '.claude-plugin/plugin.json': { name: 'forms' },
      'evals/evals.json': { skill_name: 'pdf', ...ONE_CASE },
    });
    expect(links).toEqual({ 'evals/evals.json': 'skills/pdf' });
  });
});

describe('what is not read', () => {
  it.each([
    [{ pitfalls: ['It adds the tax twice'] }, 'unread-check'],
    [{ verification_steps: 'Open the form' }, 'unread-check'],
    [{ extra: { must_have: ['a'] } }, 'unread-check'],
    [{ should_triger: false }, 'unread-check'],
    [{ setup: 'A repository with two staged files.' }, 'unread-setup'],
    [{ fixture: { status: 'planned' } }, 'unread-setup'],
    [{ sandbox: '/tmp/a' }, 'unread-setup'],
    [{ messages: [{ role: 'assistant', content: 'Hello' }] }, 'unread-setup'],
  ])('keeps a case with %j from running', async (keys, code) => {
    const { cases, codes } = await withKeys(keys);
    expect([cases[0].fault, codes]).toEqual([expect.stringContaining(`"${Object.keys(keys)[0]}"`), [code]]);
  });

  it('asks for quotes around a command that YAML has split at a colon', async () => {
    const yaml = 'evals:\n  - prompt: Go\n    assertions: [It goes]\n    setup:\n      - git commit -m "fix: it"\n';
    const { problems } = await loadFile(yaml, 'evals.yaml');
    expect(problems).toMatchObject([{ code: 'unread-setup', remedy: 'Put a command that holds ": " in quotes.' }]);
  });

  it("keeps every case from running where it is the file's", async () => {
    const { cases, codes } = await loadFile({
      setup: 'Start the server on port 80.',
      evals: [CASE, { ...CASE, id: 2 }],
    });
    expect([cases.map(({ fault }) => Boolean(fault)), codes]).toEqual([[true, true], ['unread-setup']]);
  });

  it.each([
    { difficulty: 'hard', author: 'A', notes: ['It was a bug once'], source_url: 'u' },
    { baseline: { failures: ['It guessed the total'] }, pass_threshold: 0.8, expected_tokens: 500 },
    { required: true, colour: 'red', mystery_checks: [] },
  ])('does not stop a case with %j', async (keys) => {
    const [only] = (await withKeys(keys)).cases;
    expect([only.checks, only.fault]).toEqual([[judged('It is done')], undefined]);
  });

  it.each([
    ['more.json', { probes: [CASE] }, 'unread-cases'],
    ['more.json', [{ prompt: 'P' }], 'unread-cases'],
    ['more.jsonl', '{"prompt": "P",', 'syntax'],
    ['more.md', '## Prompt\n\nFill it in\n', 'unread-file'],
    ['assertions.md', '- No field is empty\n', 'unread-file'],
  ])('is listed for %s %j, and the suite beside it runs', async (name, content, code) => {
    const path = `skills/pdf/evals/${name}`;
    const { suites, broken, problems, reasons } = await withKeys({}, { [path]: content });
    expect([suites.length, broken, Object.keys(reasons)]).toEqual([1, [], [path]]);
    expect(problems).toMatchObject([{ level: 'warning', code, file: path }]);
  });

  it('is a warning for an evals.json of shell tests', async () => {
    const { problems } = await loadFile({ skill: 'pdf', tests: [{ id: 'a', cmd: 'true', assert: ['exits'] }] });
    expect(problems).toMatchObject([{ level: 'warning', code: 'unknown-dialect' }]);
  });

  it("is an application's own data set, beside the one skill that its developers use", async () => {
    const data = [{ question: 'Q', expected_answer: 'A' }];
    expect((await load({ ...skillAt('.claude/skills/ship'), 'evals/qa.json': data })).suites).toEqual([]);
  });

  it('gets no suggestion that would not help', async () => {
    const { problems } = await withKeys({ trials: 2, trails: 3, tag: { a: 1 } });
    expect(problems.map(({ remedy }) => remedy?.startsWith('If it is a note'))).toEqual([true, true]);
  });
});

describe('the lines that a warning prints', () => {
  it.each([
    ['evals.json', { evals: [{ 'what: they type': 'Fill it in', assertions: ['S'] }] }, { prompt: 'Fill it in' }],
    ['evals.json', { evals: [{ prompt: 'P', musts: ['It has a date'] }] }, { checks: [judged('It has a date')] }],
    ['evals.json', { evals: [{ ...CASE, setup: 'Two files are staged.' }] }, { prompt: 'Two files are staged.\n\nP' }],
    ['evals.json', { evals: [{ ...CASE, sandbox: '/tmp/a' }] }, { prompt: 'P' }],
    ['more.json', { probes: [CASE] }, { prompt: 'P' }],
    ['more.yaml', stringify([{ prompt: 'P', wanted: 'It has a date' }]), { checks: [judged('It has a date')] }],
  ])('make %s %j run', async (name, content, read) => {
    const remedy = (await loadFile(content, name)).problems.find((each) => each.remedy?.includes('keys:'))?.remedy;
    const { cases, problems } = await loadFile(content, name, {}, pasted(remedy));
    expect([cases, cases[0].fault, problems]).toMatchObject([[read], undefined, []]);
  });
});

describe('other spellings of a whole file', () => {
  it.each([
    ['`q`', { queries: [{ q: 'P', criteria: ['It is done'] }] }],
    ['Chinese keys', { evals: [{ 输入: 'P', 期望行为: ['It is done'], 备注: 'N' }] }],
    ['`evaluations` that are not in the format of AMD', { evaluations: [CASE] }],
    ['tags as a mapping', { evals: [{ ...CASE, tags: { suite: 'smoke' } }] }],
  ])('%s', async (_, content) => {
    const { cases, codes } = await loadFile(content);
    expect([codes, cases.map(({ prompt, checks }) => [prompt, checks])]).toEqual([[], [['P', [judged('It is done')]]]]);
  });

  it.each([
    [{ type: 'trigger_negative', expected_skill: 'pdf' }, 'quiet'],
    [{ type: 'near_miss', expected_skill: 'pdf' }, 'fire'],
    [{ expected: 'SHOULD' }, 'fire'],
    [{ expected: 'SHOULD\u00a0NOT' }, 'quiet'],
    [{ expected: 'SHOULD NOT — it is a spreadsheet' }, 'quiet'],
    [{ should_trigger: '✅ yes' }, 'fire'],
    [{ should_trigger: 'no (small talk)' }, 'quiet'],
    [{ expected: 'No, it cannot be done.' }, undefined],
  ])('in a trigger list, %j expects %s', async (keys, expected) => {
    const { cases } = await loadFile([{ query: 'P', ...keys }], 'triggers.json');
    expect([cases[0].trigger, cases[0].fault]).toEqual([expected && { expect: expected }, undefined]);
  });

  it('a sentence under `judge` is a check', async () => {
    expect((await withKeys({ judge: 'Names the form used' })).cases[0].checks).toContainEqual(
      judged('Names the form used'),
    );
  });

  it('a preamble opens every prompt', async () => {
    expect((await loadFile({ preamble: 'Do not ask.', evals: [CASE] })).cases[0].prompt).toBe('Do not ask.\n\nP');
  });

  it('an expected output may open by saying that nothing is triggered', async () => {
    const { cases } = await withKeys({ expected_output: 'Trigger: NO. It is small talk.' });
    expect(cases[0].trigger).toEqual({ expect: 'quiet' });
  });

  it('set-up may list the skills to install, and one that is not here stops the case', async () => {
    const installing = async (...skills: unknown[]) => (await withKeys({ setup: { skills } }, TWO)).cases[0];
    const { siblings, fault } = await installing({ source: '../skills/pdf' }, 'csv');
    expect([siblings, fault]).toEqual([['csv'], undefined]);
    expect((await installing('gone')).fault).toContain('"skills"');
  });
});
