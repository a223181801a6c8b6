import { expect, it } from 'vitest';
import { judged, loadFile } from './load.js';

const withCheck = (check: string) =>
  loadFile(`evals:\n  - prompt: P\n    assertions:\n      - ${check}\n`, 'evals.yaml');
const literal = (contains: string, ignoreCase = false) => ({ contains, ignoreCase });

const NEGATABLE = [
  ['text: S', { kind: 'judged', text: 'S' }],
  ['contains: 404', { kind: 'output', match: literal('404') }],
  ['contains: a, ignore_case: yes, text: A label', { kind: 'output', match: literal('a', true) }],
  ['matches: "(?i)^ok"', { kind: 'output', match: { pattern: '^ok', flags: 'i' } }],
  ['contains: a, in: logs', { kind: 'logs', match: literal('a') }],
  ['file: out/a.md', { kind: 'file', path: 'out/a.md' }],
  ['file: a.md, contains: x', { kind: 'file', path: 'a.md', match: literal('x') }],
  ['file: a.md, matches: x+', { kind: 'file', path: 'a.md', match: { pattern: 'x+', flags: '' } }],
  ['json: {a.b: 1}', { kind: 'json', fields: { 'a.b': 1 } }],
  ['file: a.json, json: {ok: null}', { kind: 'json', file: 'a.json', fields: { ok: null } }],
  ['tool: shell, args: {command: ls}', { kind: 'tool', name: 'shell', args: { command: 'ls' } }],
  ['tool_order: [read, write]', { kind: 'tool-order', names: ['read', 'write'] }],
  ['command: npm test', { kind: 'command', run: 'npm test' }],
] as const;

it.each(NEGATABLE)('reads the check {%s} and its negation', async (keys, check) => {
  const { cases, problems } = await withCheck(`{${keys}}\n      - {${keys}, not: true}`);
  expect(cases[0].checks).toEqual([false, true].map((negate) => ({ ...check, negate })));
  expect(problems).toEqual([]);
});

it('reads limits, manual checks and custom checks', async () => {
  const { cases } = await withCheck(
    '{max_tokens: "900", max_cost: 0.5, max_seconds: 60}\n      - manual: M\n      - {custom: c, options: [1]}',
  );
  expect(cases[0].checks).toEqual([
    { kind: 'limit', measure: 'tokens', max: 900 },
    { kind: 'limit', measure: 'cost', max: 0.5 },
    { kind: 'limit', measure: 'seconds', max: 60 },
    { kind: 'manual', text: 'M' },
    { kind: 'custom', name: 'c', options: [1] },
  ]);
});

it('reads a sentence with a colon as a sentence', async () => {
  expect((await withCheck('Names the cause: a race')).cases[0].checks).toEqual([judged('Names the cause: a race')]);
});

it.each([
  ['{matches: "(a"}', 'invalid-pattern'],
  ['{max_tokens: 5, not: true}', 'invalid-check'],
  ['{contains: a, args: {b: 1}}', 'invalid-check'],
  ['{contains: a, file: b, in: logs}', 'invalid-check'],
  ['{not: true}', 'invalid-check'],
  ['{contains: ""}', 'invalid-value'],
  ['{contains: 1.10}', 'invalid-value'],
  ['{max_cost: -1}', 'invalid-value'],
  ['{file: ../../secret}', 'outside-workspace'],
  ['"<TODO: what must be true>"', 'placeholder'],
])('refuses the check %s at its line', async (check, code) => {
  const { problems, suites } = await withCheck(check);
  expect(problems).toMatchObject([{ level: 'error', code, line: 4, file: 'skills/pdf/evals/evals.yaml' }]);
  expect(suites).toEqual([]);
});

it("gives each case the file's defaults unless it has its own", async () => {
  const policy = { trials: 5, success_metric: 'pass@k', timeout: 30, severity: 'P1', purpose: 'capability' };
  const own = { trials: 2, success_metric: 'pass^k', timeout: 9, severity: 'P0', purpose: 'regression', tags: 'b' };
  const evals = [
    { prompt: 'A', should_trigger: true },
    { prompt: 'B', should_trigger: false, ...own, workspace: 'evals/two' },
  ];
  const others = { 'skills/pdf/evals/one/a': '', 'skills/pdf/evals/two/a': '' };
  const { cases } = await loadFile({ ...policy, tags: ['a'], workspace: 'one', evals }, 'evals.json', others);
  expect(cases).toMatchObject([
    { trials: 5, rule: { kind: 'pass@k' }, timeoutSeconds: 30, severity: 'P1', purpose: 'capability', tags: ['a'] },
    { trials: 2, rule: { kind: 'pass^k' }, timeoutSeconds: 9, severity: 'P0', purpose: 'regression', tags: ['a', 'b'] },
  ]);
  expect(cases.map(({ overlays }) => overlays)).toMatchObject([
    [{ from: 'skills/pdf/evals/one' }],
    [{ from: 'skills/pdf/evals/two' }],
  ]);
});

it("does not give routing-only cases a trigger list's three trials", async () => {
  const { suite } = await loadFile({ evals: [{ prompt: 'A', should_trigger: true }] });
  expect(suite).toMatchObject({ dialect: 'standard', cases: [{ trials: undefined, rule: undefined }] });
});

it("reads conversations, and takes another tool's persona beside a prompt as a note", async () => {
  const { cases, problems } = await loadFile({
    evals: [
      { turns: ['Hello', { user: 'Go on', expect: ['It goes on'] }] },
      { persona: 'A novice', goal: 'Get a form', success: 'They get one', runs: 2 },
      { prompt: 'P', persona: 'A novice', expected_output: 'E' },
    ],
  });
  expect(cases.map(({ conversation, trials }) => [conversation?.kind, trials])).toEqual([
    ['scripted', undefined],
    ['simulated', 2],
    [undefined, undefined],
  ]);
  expect(problems).toEqual([]);
  expect((await loadFile({ evals: [{ prompt: 'P', turns: ['T'] }] })).codes).toEqual(['invalid-conversation']);
});
