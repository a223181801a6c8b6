import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { commit, git } from '../../support/folders.js';
import { byId, skill, suite } from '../../support/library.js';
import { ECHO, echoes, hostedRepository, touch } from '../../support/runner.js';

const PROJECT = { ...skill('pdf', suite(echoes('fill'), echoes('sign'))), ...skill('csv', suite(echoes('sort'))) };
const inputs = { ...ECHO, 'journal-publish': 'off' };
const recordOf = ({ outputs }) => JSON.parse(readFileSync(join(outputs.output, 'run.json'), 'utf8'));
const idsOf = (result) => Object.keys(byId(recordOf(result))).sort();

test('a pull request runs its own changed cases alone, although the base branch has moved on', async () => {
  const { origin, github, pullRequest, step, branches } = await hostedRepository(PROJECT);
  const branch = 'fix/$(ünï)#1';
  git(origin, 'branch', branch);
  commit(origin, touch('csv'));
  const evals = suite(echoes('fill'), echoes('sign', 'Say hello again'));
  const result = await step(pullRequest({ 'skills/pdf/evals/evals.json': evals }, { branch }), { inputs });
  expect(result.status, result.log).toBe(0);
  expect(idsOf(result)).toEqual(['sign']);
  expect(recordOf(result)).toMatchObject({ revision: { branch }, base: git(origin, 'rev-parse', 'main') });
  expect(github.comments).toHaveLength(1);
  expect(branches()).toEqual([branch, 'main']);
});

test('a pull request that changes no skill is green and gets no comment', async () => {
  const { github, pullRequest, step } = await hostedRepository(PROJECT);
  const result = await step(pullRequest({ 'README.md': 'New.' }), { services: true });
  expect([result.status, result.outputs.verdict, result.commands], result.log).toEqual([0, 'skipped', []]);
  expect(result.summary).toContain('No skill evals to run');
  expect(github.requests).toEqual(['GET /repos/acme/skills/issues/7/comments']);
});

test('push and merge_group run what changed, schedule and workflow_dispatch run all, and none comments', async () => {
  const { github, push, step } = await hostedRepository(PROJECT);
  const pushed = push(touch('csv'));
  const { ref, payload } = pushed;
  const events = [
    [pushed, ['sort']],
    [{ name: 'merge_group', ref, payload: { merge_group: { base_sha: payload.before } } }, ['sort']],
    [{ name: 'schedule', ref, payload: { schedule: '0 0 * * *' } }, ['fill', 'sign', 'sort']],
    [{ name: 'workflow_dispatch', ref, payload: { inputs: null } }, ['fill', 'sign', 'sort']],
  ] as const;
  for (const [event, ids] of events) {
    const result = await step(event, { inputs });
    expect([result.status, result.commands], result.log).toEqual([0, []]);
    expect(idsOf(result), event.name).toEqual(ids);
    expect(result.summary).toContain('Skill evals passed');
    expect(recordOf(result).policy.gate).toBe('regression');
  }
  expect(github.requests).toEqual([]);
});

test('bad input fails the step with a summary and an annotation, and outdates the earlier comment', async () => {
  const { github, pullRequest, step } = await hostedRepository(PROJECT);
  github.addComment('<!-- skill-evals: skill-evals -->\nSkill evals passed');
  const result = await step(pullRequest({ 'skills/pdf/evals/evals.json': '{\n"evals": [,}' }), { inputs });
  expect([result.status, result.outputs]).toEqual([2, { verdict: 'inconclusive' }]);
  expect(result.commands[0]).toMatch(/^::error .*file=skills\/pdf\/evals\/evals.json,line=2::/);
  for (const page of [result.summary, ...github.comments.map(({ body }) => body)]) {
    expect(page).toMatch(/Not evaluated.*skills\/pdf\/evals\/evals.json:2/s);
  }
});

test("a skill's and a model's words stay text in the log, the annotations and the comment", async () => {
  const words = ',@zq &#64;zq zq|zq ![zq](https://zq.test/a.png) <!--zq\n::add-path::zq\r::error::zq ##[error]zq';
  const { github, pullRequest, step } = await hostedRepository({});
  const name = 'a ##[warning]zq, ü';
  const files = skill(name, suite(echoes('::set-output name=verdict::zq', words)));
  const result = await step(pullRequest(files), { inputs: { ...inputs, debug: 'true' } });
  expect([result.status, result.outputs.verdict], result.log).toEqual([1, 'fail']);
  expect(result.log).toContain('add-path');
  for (const command of result.commands) expect(command).toMatch(/^::(error|warning) title=(?!.*##\[)/);
  const body = github.comments[0]?.body ?? '';
  expect(body).toContain('@zq');
  expect(body.replace(/(`+).*?\1/gs, '')).not.toContain('zq');
});

test.runIf(process.getuid?.() === 0)('a checkout that another user owns, as in a container job, is read', async () => {
  const { pullRequest, step } = await hostedRepository(PROJECT);
  const before = (workspace) => execFileSync('chown', ['-R', '1001', workspace]);
  const result = await step(pullRequest(touch('csv')), { inputs, before });
  expect([result.status, result.outputs.verdict], result.log).toEqual([0, 'pass']);
});

test('a change to a submodule that is not checked out fails, with the remedy in the summary', async () => {
  const { origin, step } = await hostedRepository(PROJECT);
  const before = git(origin, 'rev-parse', 'main');
  git(origin, 'update-index', '--add', '--cacheinfo', `160000,${'a'.repeat(40)},vendor`);
  git(origin, 'commit', '-qm', 'Add a submodule');
  const result = await step({ name: 'push', payload: { before }, ref: 'refs/heads/main' }, { inputs });
  expect(result.status, result.log).not.toBe(0);
  expect(result.summary, result.log).toContain('submodules: recursive');
});
