import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { judge } from '../../servers/judge.js';
import { skill, suite } from '../../support/library.js';
import { ECHO, echoes, hostedRepository, touch, type WorkflowEvent } from '../../support/runner.js';

const JOURNAL = 'skills/pdf/evals/runs.jsonl';
const PROJECT = {
  ...skill('pdf', suite(echoes('fill'), echoes('sign'))),
  ...skill('gpu', suite(echoes('serve'))),
  'skills/pdf/evals/machine.yml': 'os: [Linux, Windows]\n',
  'skills/gpu/evals/machine.yml': 'runner_type: big\n',
  'skill-evals.yaml': 'runners:\n  big: {labels: [self-hosted, gpu], pull-request-label: use-gpu, environment: lab}\n',
};
const READ_ONLY = { inputs: { ...ECHO, comment: 'false', 'journal-publish': 'artifact' }, services: true };
const PUBLISH = { inputs: { command: 'publish', 'anthropic-api-key': '' }, services: true };
const PLAN = { inputs: { ...ECHO, command: 'plan', 'anthropic-api-key': '' }, services: true };

/** The `plan` and `evaluate` jobs of examples/workflows/matrix.yml. */
async function planAndRun({ step }, event: WorkflowEvent, { skip = '', cli = 'cat' } = {}) {
  const planned = await step(event, PLAN);
  expect([planned.status, planned.commands], planned.log).toEqual([0, []]);
  const jobs = JSON.parse(planned.outputs.matrix).include;
  expect(planned.outputs.jobs).toBe(String(jobs.length));
  for (const { shard, system } of jobs.filter((job) => !skip || job.system !== skip)) {
    await step(event, { inputs: { ...ECHO, cli, shard }, env: { RUNNER_OS: system || 'Linux' }, services: true });
  }
  return jobs;
}

test('a read-only job is quiet, and the publish job comments, journals once and links to its artifact', async () => {
  const { github, pullRequest, step, linesOn, branches } = await hostedRepository(PROJECT);
  const event = pullRequest(touch('pdf'));
  const evaluated = await step(event, READ_ONLY);
  expect([evaluated.status, evaluated.commands, github.comments, branches()]).toEqual([0, [], [], ['change', 'main']]);

  for (const _attempt of [1, 2]) {
    const published = await step(event, PUBLISH);
    expect([published.status, published.outputs.verdict, published.commands], published.log).toEqual([0, 'pass', []]);
    expect(github.comments.map(({ body }) => body)).toEqual([expect.stringContaining(evaluated.outputs['report-url'])]);
    const line = github.results.filesOf('skill-evals')[`journal/${JOURNAL}`];
    expect(linesOn('skill-evals/journal', JOURNAL)).toEqual([line?.trim()]);
  }
});

test('publish repeats a set-up error, fails where nothing was uploaded, and is green on a skipped run', async () => {
  const { github, pullRequest, step } = await hostedRepository(PROJECT);
  const comment = github.addComment('<!-- skill-evals: skill-evals -->\nSkill evals passed');
  const docs = pullRequest({ 'README.md': 'New.' });
  expect((await step(docs, PUBLISH)).status).toBe(3);
  expect(comment.body).toContain('No job uploaded a run');

  await step(docs, { ...READ_ONLY, inputs: { ...READ_ONLY.inputs, trials: '0' } });
  expect((await step(docs, PUBLISH)).status).toBe(2);
  expect(comment.body).toContain('`trials` cannot be 0');

  // A second attempt's artifact takes the first one's place.
  await step(docs, READ_ONLY);
  expect((await step(docs, PUBLISH)).outputs.verdict).toBe('skipped');
  expect(comment.body).toContain('No skill evals to run');
});

test('a matrix runs each skill on its own runners, and a failure on one system fails the merged run', async () => {
  const hosted = await hostedRepository(PROJECT);
  const { github, pullRequest, step, linesOn } = hosted;
  const evals = suite(echoes('fill'), echoes('sign'), echoes('stamp'));
  const event = pullRequest({ ...touch('gpu'), 'skills/pdf/evals/evals.json': evals }, { labels: ['use-gpu'] });
  const jobs = await planAndRun(hosted, event, { cli: 'test "$RUNNER_OS" = Linux && cat || echo no' });
  expect(jobs).toEqual([
    { shard: '1/2', 'runs-on': ['self-hosted', 'gpu'], system: '', environment: 'lab' },
    { shard: '2/2', 'runs-on': ['ubuntu-latest'], system: 'Linux', environment: '' },
    { shard: '2/2', 'runs-on': ['windows-latest'], system: 'Windows', environment: '' },
  ]);
  expect(github.comments).toEqual([]);

  const published = await step(event, PUBLISH);
  expect([published.status, published.outputs.verdict], published.log).toEqual([1, 'fail']);
  expect(github.comments[0]?.body).toMatch(/Windows.*1 new or edited case failed/);
  const files = github.results.filesOf('skill-evals.report');
  const { cases } = JSON.parse(files['run.json'] ?? '');
  const answers = cases.map(({ id, trials }) => [id, files[`${trials[0].folder}/raw.jsonl`]?.includes('hello')]);
  expect(answers).toEqual([
    ['serve', true],
    ['stamp', true],
    ['stamp', false],
  ]);
  expect(linesOn('skill-evals/journal', JOURNAL)).toHaveLength(2);
});

test("a system's missing copy of a shard is inconclusive, and a shard refuses the wrong runner", async () => {
  const hosted = await hostedRepository(PROJECT);
  const event = hosted.pullRequest(touch('pdf'));
  await planAndRun(hosted, event, { skip: 'Windows' });
  const published = await hosted.step(event, PUBLISH);
  expect([published.status, published.summary]).toEqual([3, expect.stringContaining('shard 1/1 on Windows')]);
  expect(existsSync(join(published.workspace, JOURNAL))).toBe(false);
  const wrong = await hosted.step(event, { inputs: { ...ECHO, shard: '1/1' }, env: { RUNNER_OS: 'macOS' } });
  expect([wrong.status, wrong.summary]).toEqual([2, expect.stringContaining('needs Linux or Windows')]);
});

test('a skill that waits for a label never reads as evaluated, alone or beside others', async () => {
  const hosted = await hostedRepository(PROJECT);
  for (const [change, jobs] of [
    [touch('gpu'), 0],
    [touch('pdf'), 2],
  ] as const) {
    const event = hosted.pullRequest(change);
    expect(await planAndRun(hosted, event)).toHaveLength(jobs);
    const published = await hosted.step(event, PUBLISH);
    expect([published.status, published.outputs.verdict], published.log).toEqual([3, 'inconclusive']);
    expect(hosted.github.comments.map(({ body }) => body)).toEqual([
      expect.stringContaining('lacks the label `use-gpu`, which holds back 1 case of gpu'),
    ]);
  }
});

test('a plan with nothing to run has no jobs, and publishes as skipped', async () => {
  const hosted = await hostedRepository(PROJECT);
  const event = hosted.pullRequest({ 'README.md': 'New.' });
  expect(await planAndRun(hosted, event)).toEqual([]);
  expect(await hosted.step(event, PUBLISH)).toMatchObject({ status: 0, outputs: { verdict: 'skipped' } });
});

const JUDGED = skill('pdf', suite(...['fill', 'sign'].map((id) => ({ id, prompt: id, checks: ['It is done'] }))));
const REVOKED = { status: 401, message: 'invalid x-api-key' };

test('a key that is revoked mid-run is status 2, with all that a finished run publishes', async () => {
  const { github, model, pullRequest, step, linesOn } = await hostedRepository(JUDGED, (request) =>
    model.requests.length > 1 ? { ...REVOKED, delayMs: 500 } : judge(request),
  );
  const result = await step(pullRequest(touch('pdf')), { inputs: ECHO, services: true });
  expect([result.status, result.outputs.verdict], result.log).toEqual([2, 'inconclusive']);
  expect(Object.keys(result.outputs)).toEqual(expect.arrayContaining(['output', 'cost-usd', 'report-url']));
  for (const page of [result.summary, github.comments[0].body]) expect(page).toContain('refused the key');
  expect(result.commands).toContainEqual(expect.stringMatching('^::error .*refused the key'));
  expect(JSON.parse(github.results.filesOf('skill-evals')['run.json']).stopped.fault).toBe('set-up');
  expect(linesOn('skill-evals/journal', JOURNAL).map((line) => JSON.parse(line).passed)).toEqual([1]);
});

test.each([
  ['after', {}],
  ['before', { trials: '0' }],
])('publish ends with 2 and shows the other shard, where one met a set-up error %s it spent', async (_, inputs) => {
  const { github, model, pullRequest, step } = await hostedRepository(JUDGED, (request) => judge(request));
  const event = pullRequest(touch('pdf'));
  expect((await step(event, { inputs: { ...ECHO, shard: '1/2' }, services: true })).status).toBe(0);
  model.script = () => REVOKED;
  expect((await step(event, { inputs: { ...ECHO, ...inputs, shard: '2/2' }, services: true })).status).toBe(2);
  const published = await step(event, PUBLISH);
  expect([published.status, published.outputs.verdict], published.log).toEqual([2, 'inconclusive']);
  expect(github.comments[0].body).toMatch(/refused the key|cannot be 0/);
  const { cases } = JSON.parse(github.results.filesOf('skill-evals.report')['run.json']);
  expect(cases.filter(({ outcome }) => outcome === 'passed')).toHaveLength(1);
});
