// The readers of waza, dotnet, Vally, `claude plugin eval` and skillscope, judged by what their cases make of a trial.
import { describe, expect, test } from 'vitest';
import { stringify } from 'yaml';
import { grade } from '../../../src/grade/grade.js';
import { outcomeOfChecks } from '../../../src/record/trial.js';
import { evidenceWith, gradingWith, type Happened, shell, tool } from '../../grade/trial.js';
import { type Files, skillFile } from '../../support/folders.js';
import { load, loadFile, PDF, skillAt } from '../load.js';

const yaml = (value: object) => stringify(value, { aliasDuplicateObjects: false });
const outcomeOf = async ({ checks }, happened: Happened) =>
  outcomeOfChecks((await grade(checks, evidenceWith(happened), gradingWith())).checks);
const outcomesOf = (each, ...trials: Happened[]) => Promise.all(trials.map((trial) => outcomeOf(each, trial)));
const fires = (name: string) => tool('skill', 'Skill', { name });
const reads = (path: string) => tool('read', 'Read', { path });
const said = (text: string) => ({ kind: 'assistant', text }) as const;
const did = (...steps) => ({ steps });

type Row = [settings: object, passing: Happened, failing: Happened];

describe('waza', () => {
  const suiteWith = (task: object, file: object = {}, others: Files = {}) =>
    loadFile(yaml({ name: 'e', skill: 'pdf', tasks: ['tasks/*.yaml'], ...file }), 'eval.yaml', {
      'skills/pdf/evals/tasks/one.yaml': yaml({ id: 'one', inputs: { prompt: 'Fill it in' }, ...task }),
      ...others,
    });
  const graded = (type: string, config: object) => ({ graders: [{ type, name: 'g', config }] });

  test.each<Row>([
    [graded('text', { contains: ['SOUP'] }), did(said('soup')), { answer: 'bread' }],
    [graded('text', { contains_cs: ['Soup'] }), { answer: 'Soup' }, { answer: 'soup' }],
    [graded('text', { regex_not_match: ['(?i)error'] }), { answer: 'fine' }, did(said('ERROR'))],
    [graded('file', { must_exist: ['a.txt'] }), { made: { 'a.txt': '' } }, { made: { 'sub/a.txt': '' } }],
    [graded('file', { must_not_exist: ['out'] }), {}, { made: { 'out/a': '' } }],
    [graded('file', { content_patterns: [{ path: 'a', must_not_match: ['x'] }] }), { made: { a: 'y' } }, {}],
    [
      graded('diff', { expected_files: [{ path: 'a', contains: ['+new', '-old'] }] }),
      { made: { a: 'new' } },
      { made: { a: 'new old' } },
    ],
    [graded('behavior', { max_tool_calls: 1, max_tokens: 0 }), did(shell('a')), did(shell('a'), shell('b'))],
    [graded('behavior', { required_tools: ['bash'] }), did(shell('a')), did(reads('a'))],
    [graded('behavior', { forbidden_tools: ['view'] }), did(shell('a')), did(reads('a'))],
    [
      graded('action_sequence', { expected_actions: ['view', 'bash'], matching_mode: 'exact_match' }),
      did(reads('a'), shell('b')),
      did(reads('a'), reads('b'), shell('b')),
    ],
    [
      graded('action_sequence', { expected_actions: ['view', 'bash'], matching_mode: 'in_order_match' }),
      did(reads('a'), reads('b'), shell('b')),
      did(shell('b'), reads('a')),
    ],
    [
      graded('action_sequence', { expected_actions: ['bash', 'view', 'bash'], matching_mode: 'any_order_match' }),
      did(reads('a'), shell('b'), shell('c')),
      did(reads('a'), shell('b')),
    ],
    [
      graded('skill_invocation', { required_skills: ['pdf', 'csv'], mode: 'in_order' }),
      did(fires('pdf'), fires('csv')),
      did(fires('csv'), fires('pdf')),
    ],
    [
      graded('tool_constraint', { reject_tools: [{ tool: 'BASH', command_pattern: 'RM -rf' }] }),
      did(shell('ls')),
      did(shell('rm -rf /x')),
    ],
    [
      graded('tool_calls', { expect: [{ tool: 'view', args: { limit: { range: { gte: 2 } } } }] }),
      did(tool('read', 'Read', { path: 'a', limit: 2 })),
      did(tool('read', 'Read', { path: 'a', limit: 1 })),
    ],
    [graded('json_schema', { schema: { required: ['a'] } }), { answer: '{"a":1}' }, { answer: '{"b":1}' }],
    [{ expected: { output_contains_any: ['soup', 404] } }, { answer: 'A 404' }, { answer: 'Bread' }],
  ])('%j', async (task, passing, failing) => {
    const { cases, codes } = await suiteWith(task);
    expect([codes, await outcomesOf(cases[0], passing, failing)]).toEqual([[], ['passed', 'failed']]);
  });

  test("a task has its file's graders, trials and time, its fixtures and its follow-ups", async () => {
    const inputs = { prompt: 'Fill in {{.Vars.form}}', files: [{ path: 'a.txt' }], follow_up_prompts: ['Again'] };
    const file = {
      config: { trials_per_task: 4 },
      inputs: { form: 'W-9' },
      ...graded('text', { contains: ['soup'] }),
    };
    const { cases } = await suiteWith({ inputs }, file, { 'skills/pdf/evals/fixtures/a.txt': 'A' });
    expect(cases).toMatchObject([
      {
        id: 'one',
        trials: 4,
        timeoutSeconds: 300,
        overlays: [{ from: 'skills/pdf/evals/fixtures/a.txt', to: 'a.txt' }],
        conversation: { turns: [{ user: 'Fill in W-9' }, { user: 'Again' }] },
      },
    ]);
    expect(await outcomeOf(cases[0], { answer: 'bread' })).toBe('failed');
  });

  test.each([
    ['a type of its own', graded('self-report', {})],
    ['a setting that is not read', graded('text', { contains: ['Done'], must_rhyme: true })],
    ['a pattern that is not valid', graded('text', { regex_match: ['('] })],
  ])('a grader with %s leaves its case ungraded, by name', async (_, task) => {
    const { cases, codes } = await suiteWith(task);
    expect([codes, cases[0].checks[0].text]).toEqual([[expect.stringContaining('unread')], 'The grader g must pass']);
    expect(await outcomeOf(cases[0], {})).toBe('ungraded');
  });

  test.each([
    ['cannot be parsed', 'inputs: [\n'],
    ['has no prompt', 'id: two\ninputs: {}\n'],
    ['has set-up that is not read', 'id: two\ninputs: { prompt: P, repos: [{ url: x }] }\n'],
  ])('a task that %s is errored, and the others run', async (_, text) => {
    const { cases } = await suiteWith(
      graded('text', { contains: ['a'] }),
      {},
      { 'skills/pdf/evals/tasks/two.yaml': text },
    );
    expect(cases.map(({ id, fault }) => [id, Boolean(fault)])).toEqual([
      ['one', false],
      ['two', true],
    ]);
  });

  test('trigger tests are about this skill alone', async () => {
    const lists = { should_trigger_prompts: [{ prompt: 'Yes', reason: 'R' }], should_not_trigger_prompts: ['No'] };
    const { cases, codes } = await loadFile(yaml({ skill: 'pdf', ...lists }), 'trigger_tests.yaml');
    expect([codes, cases.map(({ trigger }) => trigger)]).toEqual([[], [{ expect: 'fire' }, { expect: 'quiet' }]]);
  });
});

describe('dotnet', () => {
  const suiteWith = (scenario: object, others: Files = {}) =>
    load({
      ...skillAt('plugins/docs/skills/pdf'),
      'tests/docs/pdf/eval.yaml': yaml({ scenarios: [{ name: 'One', prompt: 'P', ...scenario }] }),
      ...others,
    });
  const asserting = (assertion: object) => ({ expect_activation: false, assertions: [assertion] });

  test.each<Row>([
    [asserting({ type: 'output_matches', pattern: 'so+up' }), { answer: 'SOUP' }, { answer: 'sup' }],
    [asserting({ type: 'output_not_contains', value: 'soup' }), { answer: 'bread' }, { answer: 'Soup' }],
    [asserting({ type: 'exit_success' }), { answer: 'a' }, { answer: '' }],
    [asserting({ type: 'file_exists', path: '**/*.cs' }), { made: { 'a/b.cs': '' } }, { made: { 'a/b.fs': '' } }],
    [
      asserting({ type: 'file_contains', path: '*.cs', value: 'A' }),
      { made: { 'b.cs': 'A' } },
      { made: { 'b.cs': 'a' } },
    ],
    [asserting({ type: 'file_not_contains', path: '*.cs', value: 'A' }), { made: { 'b.cs': 'B' } }, {}],
    [{ expect_tools: ['bash'] }, did(fires('pdf'), shell('a')), did(shell('a'))],
    [{ expect_activation: false, reject_tools: ['view'] }, did(fires('pdf')), did(reads('a'))],
  ])('%j', async (scenario, passing, failing) => {
    const { suites, codes } = await suiteWith(scenario);
    expect([codes, await outcomesOf(suites[0].cases[0], passing, failing)]).toEqual([[], ['passed', 'failed']]);
  });

  test('the set-up copies what lies beside the file, less the file', async () => {
    const setup = { copy_test_files: true, files: [{ path: 'b.md', source: 'SKILL.md' }], commands: ['make'] };
    const { suites } = await suiteWith({ setup, rubric: ['Is right'] }, { 'tests/docs/pdf/a.cs': '' });
    expect(suites[0].cases[0]).toMatchObject({
      overlays: [{ to: 'a.cs' }, { from: 'plugins/docs/skills/pdf/SKILL.md', to: 'b.md' }],
      setup: ['make'],
      timeoutSeconds: 120,
      verbatim: true,
    });
  });
});

describe('Vally', () => {
  const ANSWERS = { graders: [{ type: 'completed' }] };
  const suiteWith = (stimuli: object[], file: object = {}, others: Files = {}) =>
    loadFile(
      yaml({ name: 'e', ...file, stimuli: stimuli.map((each, at) => ({ name: `s${at}`, prompt: 'P', ...each })) }),
      'eval.yaml',
      others,
    );

  test("a stimulus adds to a named environment's lists, and overrides its maps", async () => {
    const named = { commands: ['one'], env: { A: '1', B: '1' }, skills: ['../../csv'] };
    const { cases, codes } = await suiteWith(
      [{ ...ANSWERS, prompt: `Use ${'$'}{form}`, environment: { commands: ['two'], env: { B: '2' } } }],
      { environment: 'ci', config: { runs: 2, timeout: '1m30s' }, tags: { tier: 'smoke' } },
      { ...skillAt('skills/csv'), '.vally.yaml': yaml({ environments: { ci: named }, params: { form: 'W-9' } }) },
    );
    expect(codes).toEqual([]);
    expect(cases[0]).toMatchObject({
      prompt: 'Use W-9',
      setup: ['one', 'two'],
      env: { A: '1', B: '2' },
      siblings: ['csv'],
      trials: 2,
      timeoutSeconds: 90,
      tags: ['tier=smoke'],
      sources: ['.vally.yaml'],
    });
  });

  test('a stimulus that asks only whether its skill fires is a routing case', async () => {
    const asks = (config: object) => ({ graders: [{ type: 'skill-invocation', config }] });
    const { cases } = await suiteWith([asks({ required: ['pdf'] }), asks({ disallowed: ['pdf'] })]);
    expect(cases).toMatchObject([
      { trigger: { expect: 'fire' }, checks: [] },
      { trigger: { expect: 'quiet' }, checks: [] },
    ]);
  });

  test('a grader that cannot run never helps a score to its threshold', async () => {
    const graders = [{ type: 'output-contains', config: { substring: 'soup' } }, { type: 'house-style' }];
    const { cases, codes } = await suiteWith([{ graders }], { scoring: { threshold: 0.8 } });
    expect([codes, await outcomesOf(cases[0], { answer: 'soup' }, { answer: 'bread' })]).toEqual([
      ['unread-grader'],
      ['ungraded', 'failed'],
    ]);
  });

  test.each([
    { environment: 'absent' },
    { environment: { files: [{ src: 'absent.txt', dest: 'a' }] } },
    { simulation: { tool_overrides: { bash: 'No' } } },
    { gradres: ANSWERS.graders },
  ])('%j errors that stimulus alone', async (faulty) => {
    const { cases } = await suiteWith([ANSWERS, { ...ANSWERS, ...faulty }]);
    expect(cases.map(({ fault }) => Boolean(fault))).toEqual([false, true]);
  });
});

test('the cases of `claude plugin eval` have all skills of their plugin, and its defaults', async () => {
  const { suites, codes } = await load({
    'kit/.claude-plugin/plugin.json': { name: 'kit' },
    ...skillAt('kit/skills/menu'),
    ...skillAt('kit/skills/wine'),
    'kit/evals/deep/soup/prompt.md': '---\ntags: [light]\n---\nMake soup.\n',
    'kit/evals/deep/soup/graders/fired.md': '---\ntype: tool_used\ntool: Skill\ninput_match: wine\n---\n',
    'kit/evals/better/prompt.md': 'Do better.\n',
    'kit/evals/better/graders/compared.md': '---\ntype: baseline\n---\nIs no worse.\n',
    'kit/evals/notes/prompt.md': 'Another tool has this.\n',
  });
  const [better, soup] = suites[0].cases;
  expect([suites[0].skill?.name, suites[0].cases.length]).toEqual(['wine', 2]);
  expect(soup).toMatchObject({ id: 'deep/soup', prompt: 'Make soup.', trials: 3, siblings: ['menu'], tags: ['light'] });
  expect([codes.includes('unread-grader'), await outcomeOf(better, {})]).toEqual([true, 'ungraded']);
});

test("skillscope's extended cases run, and behavior checks its prerequisites first", async () => {
  const evaluations = [
    { id: 'a', prompt: 'P', skill_should_trigger: true, expected_behavior: ['Is done'] },
    { id: 'b', prompt: 'Q', skill_should_trigger: false },
  ];
  const { suites } = await load({
    ...PDF,
    'skills/csv/SKILL.md': skillFile('csv', 'Cleans tables.'),
    'skills/pdf/evals/extended_evals.json': { skillscope_version: '1', evaluations },
    'skills/pdf/evals/machine.yml': yaml({
      prerequisites: [{ name: 'tool', check: ['tool'], install: ['get', 'it'] }],
    }),
  });
  expect(suites[0].cases.map(({ setup }) => setup)).toEqual([
    [expect.stringMatching(/^tool \|\| .*get it && tool/)],
    undefined,
  ]);
});
