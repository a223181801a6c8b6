// The built Action with a data branch, the real Claude Code and a scripted model.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { say } from '../../servers/model.js';
import { git, skillFile } from '../../support/folders.js';
import { forkedRepository } from '../../support/fork.js';
import { byDescription, byId, positive, skill, suite } from '../../support/library.js';
import { livePullRequest } from '../../support/pull-request-life.js';
import { ECHO, echoes, hostedRepository } from '../../support/runner.js';

const DATA = 'skill-evals/journal';
const JOURNAL = 'skills/pdf/evals/runs.jsonl';
const NIGHTLY = { name: 'schedule', payload: {}, ref: 'refs/heads/main' };
const recordOf = ({ outputs }) => JSON.parse(readFileSync(join(outputs.output, 'run.json'), 'utf8'));
const trialsOf = (result) => byId(recordOf(result), ({ trials }) => trials.length);

test('a change is paid for once from its first push to its merge, and each trial is journaled once', async () => {
  const { hosted, events } = await livePullRequest();
  expect(events.map(({ status }) => status)).toEqual(Array(7).fill(0));
  expect(events.map(({ requests }) => requests > 0)).toEqual([true, false, true, true, false, false, false]);
  const lines = hosted.linesOn(DATA, JOURNAL).map((line) => JSON.parse(line));
  const counted = lines.map(({ pull_request, passed, results }) => [
    pull_request,
    passed,
    results.reduce((sum, { arms }) => sum + arms.head.trials, 0),
  ]);
  expect(counted).toEqual([
    [7, 2, 2],
    [7, 6, 6],
    [7, 2, 2],
    [undefined, 6, 0],
  ]);
  const shared = git(hosted.origin, 'grep', '-h', 'outcome', DATA, '--', '.results');
  expect([shared.split('\n').length, shared.includes('"answer"')]).toEqual([3, false]);
}, 400_000);

test('a history makes a harmless change cost one trial a case, blocks a harmful one, and names a drifted model', async () => {
  const cases = [...['a', 'b', 'c'].map((id) => positive(id, `pdf task ${id}`)), positive('never', 'Something else')];
  const hosted = await hostedRepository(skill('pdf', suite(...cases)));
  const step = (event) => hosted.step(event, { services: true });
  const described = (text: string) => ({ 'skills/pdf/SKILL.md': skillFile('pdf', text) });

  const nights = [];
  for (let night = 0; night < 3; night++) {
    const result = await step(NIGHTLY);
    nights.push([result.status, recordOf(result).cases.some(({ trials }) => trials.some(({ cached }) => cached))]);
  }
  // On the first night nothing says that the failure is an old one.
  expect(nights).toEqual([
    [1, false],
    [0, false],
    [0, false],
  ]);

  const harmless = await step(hosted.pullRequest(described('Handles pdf work well.')));
  expect([harmless.status, trialsOf(harmless)]).toEqual([0, { a: 1, b: 1, c: 1, never: 1 }]);
  expect(harmless.summary).toMatch(/1 case never passes, and so guards nothing: pdf\/never/);

  const harmful = await step(hosted.pullRequest(described('Does little.')));
  expect([harmful.status, byId(recordOf(harmful), ({ standing }) => standing)]).toEqual([
    1,
    { a: 'regressed', b: 'regressed', c: 'regressed', never: 'already-failing' },
  ]);

  hosted.model.script = (request) => {
    request.body.model = 'claude-next';
    return request.prompt.endsWith('task b') ? say('Done.') : byDescription(request);
  };
  const drifted = await step(NIGHTLY);
  const { reason, notes } = recordOf(drifted);
  expect([drifted.status, reason]).toEqual([1, '1 case drifted.']);
  expect(notes.find(({ code }) => code === 'drift').message).toMatch(
    /pdf\/b\. The drift began with this run.* The model's id changed from \S+ to claude-next and the agent's version is still/,
  );
  expect(drifted.summary).toContain('Drifted: ');
}, 400_000);

test('a run started by hand asks the model again, and so finds a drift', async () => {
  const { model, step } = await hostedRepository(skill('pdf', suite(positive('fill', 'pdf task'))));
  const byHand = () => step({ ...NIGHTLY, name: 'workflow_dispatch' }, { services: true });
  expect((await byHand()).status).toBe(0);
  model.script = () => say('Done.');
  const second = await byHand();
  expect([second.status, recordOf(second).reason]).toEqual([1, '1 case drifted.']);
}, 400_000);

const PUBLISH = { inputs: { command: 'publish' }, services: true };
const ECHOES = skill('pdf', suite(echoes('fill'), echoes('sign')));

test('a run started by hand on a branch whose workflow breaks the runner teaches the default branch nothing', async () => {
  const { origin, step } = await hostedRepository(ECHOES);
  const inputs = { ...ECHO, cli: 'test -z "$BROKEN" && cat || echo no' };
  await step(NIGHTLY, { inputs });
  git(origin, 'branch', 'change');
  const payload = { repository: { default_branch: 'main' } };
  const byHand = { name: 'workflow_dispatch', payload, ref: 'refs/heads/change' };
  expect((await step(byHand, { inputs, env: { BROKEN: 'yes' } })).status).toBe(1);
  const next = recordOf(await step(NIGHTLY, { inputs }));
  expect(byId(next, ({ past }) => past.runs.map(({ failed }) => failed))).toEqual({ fill: [0], sign: [0] });
}, 400_000);

test('each system of a matrix has a history of its own', async () => {
  const hosted = await hostedRepository({
    ...skill('pdf', suite(echoes('fill'), echoes('sign', 'Say hello to Linux'))),
    'skills/pdf/evals/machine.yml': 'os: [Linux, Windows]\n',
  });
  const cli = 'case "$RUNNER_OS $(cat)" in Windows*Linux*) echo no;; *) echo hello;; esac';
  const matrix = async (event) => {
    for (const RUNNER_OS of ['Linux', 'Windows'])
      await hosted.step(event, { inputs: { ...ECHO, cli, shard: '1/1' }, env: { RUNNER_OS }, services: true });
    return recordOf(await hosted.step(event, PUBLISH));
  };
  for (const run of [1, 2, 3]) await matrix({ ...NIGHTLY, run });
  const { cases } = await matrix({ ...NIGHTLY, run: 4 });
  const signs = cases.filter(({ id }) => id === 'sign').map(({ past }) => past.runs.map(({ passed }) => passed));
  expect(signs).toEqual([
    [1, 1, 1],
    [0, 0, 0],
  ]);
}, 400_000);

test("a shard's trials count once, however often another shard is run again", async () => {
  const hosted = await hostedRepository(ECHOES);
  const cli = 'test -z "$BROKEN" && cat || echo no';
  const shard = (at: number, BROKEN = '') => ({
    inputs: { ...ECHO, cli, shard: `${at}/2` },
    env: { BROKEN },
    services: true,
  });
  const [first, second] = [1, 2].map((attempt) => ({ ...NIGHTLY, run: 1, attempt }));
  await hosted.step(first, shard(1));
  await hosted.step(first, shard(2, 'yes'));
  await hosted.step(first, PUBLISH);
  await hosted.step(second, shard(2));
  await hosted.step(second, PUBLISH);
  const next = recordOf(await hosted.step(NIGHTLY, { inputs: { ...ECHO, cli } }));
  expect(byId(next, ({ past }) => past.runs.length)).toEqual({ fill: 1, sign: 2 });
}, 400_000);

test("a fork's command is steered by the data branch, and adds nothing to it", async () => {
  const forked = await forkedRepository(skill('pdf', suite(positive('fill', 'pdf task'), positive('never', 'Else'))));
  for (const run of [1, 2, 3]) await forked.step({ ...NIGHTLY, run });
  const tip = git(forked.origin, 'rev-parse', DATA);
  const { sha } = forked.push({ 'skills/pdf/SKILL.md': skillFile('pdf', 'Handles pdf forms.') });
  const { settled } = await forked.command(sha);
  expect([settled.status, trialsOf(settled)]).toEqual([0, { fill: 1, never: 1 }]);
  expect(git(forked.origin, 'rev-parse', DATA)).toBe(tip);
}, 400_000);

test("a run started by hand on a pull request's branch is held against the default branch's history", async () => {
  const hosted = await hostedRepository(
    skill('pdf', suite(positive('fill', 'pdf task'), positive('other', 'pdf job'))),
  );
  await hosted.step(NIGHTLY);
  const opened = await hosted.step(
    hosted.pullRequest({ 'skills/pdf/SKILL.md': skillFile('pdf', 'Handles task work.') }),
  );
  const payload = { repository: { default_branch: 'main' } };
  const byHand = await hosted.step({ name: 'workflow_dispatch', payload, ref: 'refs/heads/change' });
  expect([opened.status, byHand.status], byHand.log).toEqual([1, 1]);
}, 400_000);
