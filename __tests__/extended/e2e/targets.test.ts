import { chmodSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { stringify } from 'yaml';
import { startEndpoint } from '../../servers/endpoint.js';
import { isJudging, judge } from '../../servers/judge.js';
import { say } from '../../servers/model.js';
import { run, scriptedModel } from '../../support/cli.js';
import { type Files, folder } from '../../support/folders.js';

const PATH = 'outputs/eval-triage.yaml';
const SUITE = {
  name: 'Triage',
  n_trials: 1,
  metrics: [
    { name: 'routed', type: 'boolean', description: 'Does it name the right team?', pass_bar: 'true' },
    { name: 'short', type: 'tokens', grader_type: 'code', pass_bar: '<= 10' },
  ],
  tasks: [
    {
      id: 'refund',
      severity: 'P1',
      input: 'I want a "refund"',
      expected_behavior: 'Billing',
      metrics: ['routed', 'short'],
    },
    {
      id: 'break-in',
      severity: 'P0',
      input: 'Somebody has my password',
      expected_behavior: 'Security',
      metrics: ['routed'],
    },
  ],
};

const project = (suite: object, files: Files = {}) => folder({ [PATH]: stringify({ ...SUITE, ...suite }), ...files });
const outcomes = (record) => Object.fromEntries(record.cases.map((each) => [each.id, each.outcome]));
const httpTarget = (url: string) => ({
  type: 'http',
  url,
  headers: { authorization: 'Bearer $TRIAGE_TOKEN' },
  request_template: '{"message": "{{input}}"}',
  response_path: '$.team',
  requires: ['TRIAGE_TOKEN'],
});
const TOKEN = { TRIAGE_TOKEN: 'made-up-triage-token' };

it('runs a pmstack suite against an HTTP server, judged with the one key that there is, and calls out the P0 failure', async () => {
  const endpoint = await startEndpoint(() => ({ body: { team: 'Billing' } }));
  const model = await scriptedModel((request) => judge(request, () => request.prompt.includes('REFERENCE\n"Billing"')));
  const root = project({ target: httpTarget(endpoint.url), n_trials: undefined });
  const { status, record, output, stdout, stderr } = await run(root, [PATH], { ...TOKEN, ...model.envOf.google });

  expect([status, outcomes(record)]).toEqual([1, { refund: 'passed', 'break-in': 'failed' }]);
  expect(endpoint.requests.filter(({ body }) => JSON.parse(body).message === 'I want a "refund"')).toHaveLength(5);
  expect(endpoint.requests[0].headers.authorization).toBe('Bearer made-up-triage-token');
  expect(model.requests).toHaveLength(10);
  const report = readFileSync(join(output, 'report.md'), 'utf8');
  for (const words of [/pass@/, /pass\\?\^/, /P0/]) {
    expect(report).toMatch(words);
    expect(stdout + stderr).toMatch(words);
  }
  expect(stdout + stderr).toContain('n_trials is not set');
});

it('is inconclusive where the server fails, although an empty answer would meet the bar', async () => {
  const endpoint = await startEndpoint(() => ({ status: 503 }));
  const { status, record } = await run(project({ target: httpTarget(endpoint.url) }), [PATH], TOKEN);
  expect([status, outcomes(record)]).toEqual([3, { refund: 'errored', 'break-in': 'errored' }]);
  expect(record.cases[0].trials[0].error.message).toContain('HTTP 503');
});

it.skipIf(process.platform === 'win32')(
  'runs a real script with no key, and calls out what no judge or person has graded',
  async () => {
    const root = project(
      { target: { type: 'script', path: './triage.sh' }, success_metric: 'pass@k', n_trials: 2 },
      { 'triage.sh': '#!/bin/sh\ngrep -q refund && cat team.txt || echo Security', 'team.txt': 'Billing' },
    );
    chmodSync(join(root, 'triage.sh'), 0o755);
    const { status, record, output } = await run(root, [PATH]);
    expect([status, outcomes(record)]).toEqual([3, { refund: 'ungraded', 'break-in': 'ungraded' }]);
    expect(record.cases.find((each) => each.id === 'refund').trials).toMatchObject(
      Array(2).fill({ answer: 'Billing', checks: [{ outcome: 'ungraded' }, { outcome: 'passed', value: 2 }] }),
    );
    expect(readFileSync(join(output, 'report.md'), 'utf8')).toMatch(/ungraded[\s\S]*break-in/i);
  },
);

it('stops before spending: first for the target, then for tasks, then for a variable', async () => {
  const endpoint = await startEndpoint(() => ({ body: {} }));
  const target = httpTarget(endpoint.url);
  const stops = ['has no target', 'has no tasks', 'export TRIAGE_TOKEN='];
  for (const [index, suite] of [{ tasks: [] }, { target, tasks: [] }, { target }].entries()) {
    const { status, stderr } = await run(project(suite), [PATH]);
    expect([status, stops.filter((stop) => stderr.includes(stop))]).toEqual([2, [stops[index]]]);
  }
  expect(endpoint.requests).toEqual([]);
});

it("runs a claude-session target through Claude Code with the suite's model, and judges through a sign-in", async () => {
  const model = await scriptedModel((request) => (isJudging(request) ? judge(request) : say('Billing')));
  const target = { type: 'claude-session', model: 'claude-haiku-4-5', system_prompt: 'You sort tickets.' };
  const env = { CLAUDE_CODE_OAUTH_TOKEN: 'made-up-sign-in', ANTHROPIC_BASE_URL: model.url };
  const { status, record } = await run(project({ target }), [PATH, '--only', 'refund'], env);
  expect([status, outcomes(record)]).toEqual([0, { refund: 'passed' }]);
  expect(model.requests.map(({ body }) => body.model)).toEqual(['claude-haiku-4-5', 'claude-sonnet-5-5']);
  expect(JSON.stringify(model.requests[0].body.system)).toContain('You sort tickets.');
  expect(record.cases[0].trials[0].checks[0]).toMatchObject({
    outcome: 'passed',
    evidence: record.cases[0].trials[0].answer,
  });
});

it('runs a Magpie case through --cli and --grader-cli', async () => {
  const step = 'evals/triage/step-1/fixtures';
  const root = folder({
    'skills/triage/SKILL.md': '---\nname: triage\ndescription: Sorts tickets.\n---\n## Step 1\nName the team.\n',
    [`${step}/step-config.json`]: { skill_md: 'skills/triage/SKILL.md', step_heading: '## Step 1' },
    [`${step}/user-prompt-template.md`]: '{report}',
    [`${step}/case-1/report.md`]: 'Charged twice',
    [`${step}/case-1/expected.json`]: { team: 'billing', reason: 'It is about money' },
    'bot.cjs': `const asked = require('fs').readFileSync(0, 'utf8');
      console.log(JSON.stringify({ team: /Name the team.*Charged twice/s.test(asked) ? 'Billing' : 'none', reason: 'A charge' }));`,
    'judge.cjs': `console.log(JSON.stringify({ checks: [{ id: 1, evidence: 'A charge', reason: 'Scripted', passed: process.argv[2] === 'yes' }] }));`,
  });
  const statusWith = async (word: string) =>
    (await run(root, ['--cli', 'node bot.cjs', '--grader-cli', `node judge.cjs ${word}`])).status;
  expect([await statusWith('yes'), await statusWith('no')]).toEqual([0, 1]);
});
