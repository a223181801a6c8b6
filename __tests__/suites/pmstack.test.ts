import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { stringify } from 'yaml';
import type { Problem } from '../../src/basics/problem.js';
import { readDocument } from '../../src/files/read-document.js';
import { settingsSchema } from '../../src/options/schema.js';
import { pmstack } from '../../src/suites/dialects/pmstack.js';
import { gradeOne } from '../grade/trial.js';
import { folder } from '../support/folders.js';

const SUITE = {
  target: { type: 'script', path: './bot.sh' },
  n_trials: 2,
  metrics: [{ name: 'routed', type: 'boolean', pass_bar: 'true' }],
  tasks: [
    { id: 'refund', input: 'Refund me', severity: 'P0', expected_behavior: 'Goes to billing', metrics: ['routed'] },
  ],
};

async function read(changes: object, given = {}) {
  const root = folder({ 'eval.yaml': stringify({ ...SUITE, ...changes }) });
  const problems: Problem[] = [];
  const context = { root, settings: settingsSchema.parse(given), report: (problem) => problems.push(problem) };
  const content = pmstack.read(await readDocument(root, 'eval.yaml'), context);
  return { ...content, problems, codes: problems.map(({ level, code }) => `${level} ${code}`) };
}
const withMetric = (metric: object) => read({ metrics: [{ name: 'routed', ...metric }] });

it("reads a task with its suite's rule and purpose, under either name of the list", async () => {
  const { cases, problems } = await read({ success_metric: 'pass@k', purpose: 'capability' });
  expect(problems).toEqual([]);
  expect(cases).toMatchObject([
    {
      id: 'refund',
      prompt: 'Refund me',
      severity: 'P0',
      reference: 'Goes to billing',
      trials: 2,
      rule: { kind: 'pass@k' },
      purpose: 'capability',
      timeoutSeconds: 30,
    },
  ]);
  const older = await read({
    tasks: undefined,
    test_cases: [{ ...SUITE.tasks[0], purpose: 'regression' }],
    purpose: 'capability',
  });
  expect(older.cases).toMatchObject([{ id: 'refund', purpose: 'regression', rule: { kind: 'pass^k' } }]);
});

it('runs five trials, with a note, where n_trials is missing', async () => {
  expect(await read({ n_trials: undefined })).toMatchObject({
    cases: [{ trials: 5 }],
    codes: ['warning default-trials'],
  });
});

it("lets --timeout replace the format's default and not the target's own", async () => {
  expect((await read({}, { timeout: 9 })).cases[0].timeoutSeconds).toBe(9);
  expect((await read({ target: { ...SUITE.target, timeout_sec: 3 } }, { timeout: 9 })).cases[0].timeoutSeconds).toBe(3);
});

it.each([
  ['boolean', true, '== true'],
  ['boolean', 'False', '== false'],
  ['boolean', '1', '>= 1'],
  ['score', 4, '>= 4'],
  ['score', '≥ 4/5', '>= 4'],
  ['pass_rate', '>= 95%', '>= 0.95'],
  ['tokens', '<500', '< 500'],
  ['latency_ms', '<= 60_000', '<= 60000'],
  ['latency_ms', '<= 1.5 s', '<= 1500'],
  ['cost_usd', '<= $0.30', '<= 0.3'],
])('reads the %s bar %j as %s', async (type, pass_bar, expected) => {
  const { cases, problems } = await withMetric({ type, pass_bar });
  const { bar } = cases[0].checks[0] as { bar: { operator: string; value: unknown } };
  expect([`${bar.operator} ${bar.value}`, problems]).toEqual([expected, []]);
});

it.each([
  ['cost_usd', '<500 LoC: <= $0.30'],
  ['latency_ms', '<= 5 min'],
  ['tokens', '< 1,500'],
  ['pass_rate', '>= 0.9 at launch; >= 0.96 later'],
  ['score', '>= 0.9'],
  ['score', '>= 8'],
  ['score', 'true'],
  ['boolean', undefined],
])('reports the %s bar %j, and does not half read it', async (type, pass_bar) => {
  const { cases, problems } = await withMetric({ type, pass_bar });
  expect(cases[0].checks).toMatchObject([{ kind: 'metric', bar: undefined }]);
  expect(problems).toMatchObject([
    { level: 'warning', code: 'unread-pass-bar', message: expect.stringContaining(pass_bar ?? 'missing') },
  ]);
});

it.each([
  [{ type: 'tokens', pass_bar: '<= 10' }, 'passed', 10],
  [{ type: 'tokens', pass_bar: '< 10' }, 'failed', 10],
  [{ type: 'tokens', pass_bar: 'short' }, 'ungraded', 10],
  [{ type: 'latency_ms', pass_bar: '<= 1000' }, 'failed', 1500],
  [{ type: 'cost_usd', pass_bar: '<= 1' }, 'ungraded', undefined],
  [{ type: 'score', pass_bar: '>= 4' }, 'ungraded', undefined],
  [{ type: 'tokens', pass_bar: '<= 10', grader_type: 'human' }, 'ungraded', undefined],
])('grades %j without a judge as %s', async (metric, outcome, value) => {
  const result = await gradeOne((await withMetric(metric)).cases[0].checks[0], { answer: 'x'.repeat(40) });
  expect([result.outcome, result.value]).toEqual([outcome, value]);
});

it('gives the judge the rubric, and the expected behavior where there is no metric', async () => {
  const { cases } = await withMetric({ description: 'Tone', rubric: { 1: 'Rude', 5: 'Warm' }, pass_bar: 4 });
  expect(cases[0].checks).toMatchObject([{ measure: 'score', description: 'Tone\n1: Rude\n5: Warm' }]);
  const bare = await read({ metrics: undefined, tasks: [{ id: 1, input: 'Hi', expected_output: 'Greets' }] });
  expect(bare.cases[0].checks).toEqual([{ kind: 'judged', text: 'Greets', negate: false }]);
});

it('requires the variables that headers name', async () => {
  const { target } = await read({
    target: { type: 'http', url: 'http://localhost:1/', requires: 'A', headers: { 'x-key': '$B $A pa$word' } },
  });
  expect(target).toMatchObject({
    method: 'POST',
    requestTemplate: '{{input}}',
    responsePath: '$',
    requires: ['A', 'B'],
  });
});

it('lets the other tasks run where one has no input', async () => {
  const { cases, problems } = await read({ tasks: [{ id: 'talk', sequence: ['a', 'b'] }, ...SUITE.tasks] });
  expect([problems, cases.map((each) => each.fault)]).toEqual([[], [expect.stringContaining('no input'), undefined]]);
});

describe('a fault', () => {
  const http = { type: 'http', url: 'http://localhost:1/' };

  it.each([
    [{ target: undefined, tasks: [] }, 'error no-target', 'type: script'],
    [{ tasks: [] }, 'error no-tasks', 'input:'],
    [{ target: { type: 'grpc' } }, 'error invalid-value', 'claude-session, http, script'],
    [{ target: { ...http, url: 'file:///x' } }, 'error invalid-value', 'https://'],
    [{ target: { ...http, request_template: '{"q": {{input}}}' } }, 'error invalid-value', 'in quotes'],
    [{ target: { ...http, request_template: '{"q": "{{prompt}}"}' } }, 'warning input-unused', 'same one'],
    [{ tasks: [{ ...SUITE.tasks[0], metrics: ['ruoted'] }] }, 'error unknown-metric', 'mean "routed"'],
    [{ test_cases: SUITE.tasks }, 'error invalid-value', 'both'],
    [{ sucess_metric: 'pass@k' }, 'warning unknown-key', 'mean "success_metric"'],
  ])('in %j is one %s', async (changes, code, words) => {
    const { codes, problems } = await read(changes);
    expect(codes).toEqual([code]);
    expect(`${problems[0].message} ${problems[0].remedy}`).toContain(words);
  });

  it('is never thrown', () => {
    const junk = fc.jsonValue({ maxDepth: 2 });
    const shaped = (sample: object) =>
      fc.record(
        Object.fromEntries(Object.entries(sample).map(([key, value]) => [key, fc.oneof(fc.constant(value), junk)])),
      );
    const suites = fc.record({
      target: fc.oneof(junk, shaped({ ...http, headers: {}, request_template: '' })),
      metrics: fc.oneof(junk, fc.array(shaped({ ...SUITE.metrics[0], rubric: {} }))),
      tasks: fc.oneof(junk, fc.array(shaped(SUITE.tasks[0]))),
    });
    const context = { root: '.', settings: settingsSchema.parse({}), report() {} };
    fc.assert(
      fc.property(suites, (value) =>
        Array.isArray(pmstack.read({ path: 'e.yaml', text: '', value, lineOf: () => 1 }, context).cases),
      ),
      { seed: 1, numRuns: 500 },
    );
  });
});

it.each([
  [{ test_cases: [] }, true],
  [{ target: { type: 'http' } }, true],
  [{ tasks: [{ input: 'Hi' }] }, true],
  [{ config: {}, metrics: [], tasks: ['tasks/*.yaml'] }, false],
  [{ evals: [], failure_modes: [] }, false],
])('recognises %j: %s', (value, recognised) => {
  expect(pmstack.recognises({ path: 'eval.yaml', text: '', value, lineOf: () => 1 })).toBe(recognised);
});
