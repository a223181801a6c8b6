// The workflows that we hand out, under a real runner, with the real Claude Code and a scripted model.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, expect, test } from 'vitest';
import { FORBIDDEN } from '../../servers/github.js';
import { MADE_UP_KEY } from '../../servers/model.js';
import { actRunner, exampleWorkflow, NO_ACT } from '../../support/act.js';
import { cli } from '../../support/cli.js';
import { engineEnv, IMAGE, NO_ENGINE } from '../../support/containers.js';
import { commit, type Files, skillFile } from '../../support/folders.js';
import { forkedRepository } from '../../support/fork.js';
import { byId, negative, positive, skill, suite } from '../../support/library.js';
import { PROJECT } from '../../support/paths.js';
import { hostedRepository, type WorkflowEvent } from '../../support/runner.js';

const JOURNAL = 'skills/pdf/evals/runs.jsonl';
const SKILLS = skill('pdf', suite(positive('fill', 'Fill this pdf'), negative('poem', 'Write a poem')));
const describedAs = (description: string) => ({ 'skills/pdf/SKILL.md': skillFile('pdf', description) });
const [HARMLESS, BREAKING] = [describedAs('Handles pdf forms.'), describedAs('For paperwork.')];
const DOCS = { 'README.md': 'New.' };
const under = (folder: string, files: Files) =>
  Object.fromEntries(Object.entries(files).map(([path, content]) => [`${folder}/${path}`, content]));
const placesOf = ({ annotations }) => annotations.flatMap(({ file, line }) => (file ? [`${file}:${line}`] : []));

async function repositoryWith(workflow: string, files: Files = SKILLS) {
  const hosted = await hostedRepository(files);
  const act = await actRunner(hosted);
  const run = (event: WorkflowEvent, { env, ...options }: Partial<Parameters<typeof act>[1]> = {}) =>
    act(event, {
      workflow,
      env: { ANTHROPIC_BASE_URL: hosted.model.url, ...env },
      secrets: { ANTHROPIC_API_KEY: MADE_UP_KEY },
      ...options,
    });
  return { ...hosted, run };
}

beforeEach(({ skip }) => skip(NO_ACT !== undefined, NO_ACT));

test('each example has a test here', () => {
  const tested = ['fork-command.yml', 'fork-reports.yml', 'matrix.yml', 'single-job.yml', 'two-jobs.yml'];
  expect(readdirSync(join(PROJECT, 'examples/workflows'))).toEqual(tested);
});

test('single-job.yml fails a breaking change, and a runner with other paths takes its trials from the cache', async () => {
  const { run, pullRequest, model, linesOn } = await repositoryWith(exampleWorkflow('single-job.yml'));
  const event = pullRequest(BREAKING);
  const first = await run(event);
  expect([first.status, first.record?.verdict], first.log).toEqual([1, 'fail']);
  expect(first.comments).toEqual([expect.stringContaining('base 6 of 6, this change 0 of 6')]);
  expect(placesOf(first)).toEqual(['skills/pdf/evals/evals.json:3']);
  expect(linesOn('skill-evals/journal', JOURNAL)).toHaveLength(1);
  expect(model.requests[0]?.headers['x-api-key']).toBe(MADE_UP_KEY);

  const asked = model.requests.length;
  const again = await run({ ...event, run: 1 });
  expect([again.status, model.requests.length], again.log).toEqual([1, asked]);
  expect(again.comments).toEqual([expect.stringContaining('trials from the cache')]);
});

test("the README's workflow passes a harmless change, with its trials in containers", { timeout: 600_000 }, async ({
  skip,
}) => {
  skip(NO_ENGINE !== undefined, NO_ENGINE);
  const [, workflow = ''] = /^```yaml\n(.*?)^```/ms.exec(readFileSync(join(PROJECT, 'README.md'), 'utf8')) ?? [];
  const { run, pullRequest } = await repositoryWith(workflow);
  const inputs = { sandbox: 'docker', 'sandbox-image': IMAGE ?? '' };
  const { status, log, record, comments } = await run(pullRequest(HARMLESS), { inputs, env: engineEnv() });
  expect(status, log).toBe(0);
  expect(byId(record)).toEqual({ fill: 'passed', poem: 'passed' });
  expect(JSON.stringify(record)).toContain('"sandbox":"docker"');
  expect(comments).toEqual([expect.stringContaining('Skill evals passed')]);
});

test('two-jobs.yml marks a regressed case or a bad file once, and is green where no skill changed', async () => {
  const { run, pullRequest, linesOn } = await repositoryWith(exampleWorkflow('two-jobs.yml'));
  const broken = await run(pullRequest(BREAKING));
  expect(broken.jobs, broken.log).toEqual({ evaluate: 'failure', 'skill-evals': 'failure' });
  expect(broken.comments).toEqual([expect.stringContaining('1 case regressed')]);
  expect(placesOf(broken)).toEqual(['skills/pdf/evals/evals.json:3']);
  expect(broken.log).not.toContain('DeprecationWarning');
  expect(linesOn('skill-evals/journal', JOURNAL)).toHaveLength(1);

  const bad = await run(pullRequest({ 'skills/pdf/evals/evals.json': '{\n  "evals": [,]\n}' }, { branch: 'bad' }));
  expect(bad.jobs, bad.log).toEqual({ evaluate: 'failure', 'skill-evals': 'failure' });
  expect(placesOf(bad)).toEqual(['skills/pdf/evals/evals.json:2']);

  const docs = await run(pullRequest(DOCS, { branch: 'docs' }));
  expect(docs.jobs, docs.log).toEqual({ evaluate: 'success', 'skill-evals': 'success' });
  expect(docs.comments).toEqual([expect.stringContaining('No skill evals to run')]);
});

test('the workflow that `init` writes for a folder of the repository evaluates a push', async () => {
  const { run, push, origin, linesOn } = await repositoryWith('', under('tools', SKILLS));
  expect((await cli(join(origin, 'tools'), ['init'])).status).toBe(0);
  commit(origin);
  const workflow = readFileSync(join(origin, '.github/workflows/skill-evals.yml'), 'utf8');
  const { jobs, log, record, comments } = await run(push(under('tools', HARMLESS)), { workflow });
  expect(jobs, log).toEqual({ evaluate: 'success', 'skill-evals': 'success' });
  expect([byId(record), comments]).toEqual([{ fill: 'passed', poem: 'passed' }, []]);
  expect(linesOn('skill-evals/journal', `tools/${JOURNAL}`)).toHaveLength(1);
});

test('matrix.yml joins its shards, and an earlier attempt does not hide a shard that now fails', async () => {
  const { run, pullRequest, github, linesOn } = await repositoryWith(exampleWorkflow('matrix.yml'));
  const [event, inputs] = [pullRequest(HARMLESS), { shards: '2' }];
  const { status, log, artifacts, record, comments } = await run(event, { inputs });
  expect(status, log).toBe(0);
  expect(Object.keys(artifacts).filter((name) => name.includes('shard'))).toHaveLength(2);
  expect(byId(record)).toEqual({ fill: 'passed', poem: 'passed' });
  expect(comments).toEqual([expect.stringContaining('Skill evals passed')]);
  expect(linesOn('skill-evals/journal', JOURNAL)).toHaveLength(1);

  github.fault = (route) => (route.endsWith('/CreateArtifact') ? FORBIDDEN : undefined);
  const again = await run({ ...event, attempt: 2 }, { inputs: { ...inputs, cache: 'false' }, secrets: {} });
  expect(again.comments).toEqual([expect.stringContaining('could not be uploaded')]);
  expect(again.jobs, again.log).toMatchObject({ plan: 'success', 'evaluate-1': 'failure', 'skill-evals': 'failure' });
});

test('matrix.yml starts no shard where no skill changed, and is green', async () => {
  const { run, pullRequest, model } = await repositoryWith(exampleWorkflow('matrix.yml'));
  const { status, log, jobs } = await run(pullRequest(DOCS));
  expect([status, model.requests], log).toEqual([0, []]);
  expect(jobs).toEqual({ plan: 'success', 'skill-evals': 'success' });
});

test("fork-command.yml evaluates a fork for a maintainer alone, and the fork's own workflow then passes", {
  timeout: 300_000,
}, async () => {
  const hosted = await forkedRepository(SKILLS);
  const act = await actRunner(hosted);
  const event = hosted.push(HARMLESS);
  const commented = (login: string) =>
    act(hosted.comment(`/skill-evals ${event.sha}`, login), {
      workflow: exampleWorkflow('fork-command.yml'),
      env: { ANTHROPIC_BASE_URL: hosted.model.url },
      secrets: { ANTHROPIC_API_KEY: MADE_UP_KEY },
    });
  expect((await commented('stranger')).jobs).toEqual({ accept: 'success' });
  const { jobs, log } = await commented('maintainer');
  expect(jobs, log).toEqual({ accept: 'success', 'evaluate-fork': 'success', settle: 'success' });
  expect([hosted.reports(), hosted.github.reruns]).toEqual([[expect.stringContaining('passed')], [event.run]]);

  const again = await act({ ...event, attempt: 2 }, { workflow: exampleWorkflow('matrix.yml') });
  expect(again.jobs, again.log).toEqual({ plan: 'success', 'skill-evals': 'success' });
});

test("fork-reports.yml posts what a fork's run could not", async () => {
  const { run, pullRequest, github, branches } = await repositoryWith(exampleWorkflow('two-jobs.yml'));
  const event = pullRequest(HARMLESS, { from: 'stranger/skills' });
  github.fault = (route) => (route.startsWith('POST /repos') ? FORBIDDEN : undefined);
  const own = await run(event, { secrets: {} });
  expect([own.status, own.record?.verdict, own.comments], own.log).toEqual([1, 'inconclusive', []]);

  github.fault = () => undefined;
  const ended = (full_name: string) => {
    const head = { head_sha: event.sha, head_branch: 'change', head_repository: { full_name } };
    return { name: 'workflow_run', payload: { workflow_run: { id: event.run, event: 'pull_request', ...head } } };
  };
  const workflow = exampleWorkflow('fork-reports.yml');
  expect(await run(ended('acme/skills'), { workflow })).toMatchObject({ status: 0, comments: [] });
  const posted = await run(ended('stranger/skills'), { workflow });
  expect(posted.jobs, posted.log).toEqual({ comment: 'success' });
  expect(posted.comments).toEqual([expect.stringMatching(/Not evaluated.*comes from a fork/s)]);
  expect(branches()).toEqual(['change', 'main']);
});
