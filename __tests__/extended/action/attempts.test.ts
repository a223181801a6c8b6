// Jobs that are run again, runs that overtake each other, and an artifact store that does not work.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { NAME_TAKEN, STORAGE_FULL } from '../../servers/github.js';
import { cli } from '../../support/cli.js';
import { folder, git } from '../../support/folders.js';
import { skill, suite } from '../../support/library.js';
import { ECHO, echoes, hostedRepository, touch } from '../../support/runner.js';

const PROJECT = skill('pdf', suite(echoes('fill'), echoes('sign')));
const PUBLISH = { inputs: { command: 'publish' }, services: true };
const PLAN = { inputs: { ...ECHO, command: 'plan', shards: '2' }, services: true };
const evaluate = (inputs = {}) => ({
  inputs: { ...ECHO, comment: 'false', 'journal-publish': 'off', ...inputs },
  services: true,
});
/** One command for every attempt, which fails while the file says so. */
function switchable() {
  const file = join(folder({ says: 'cat' }), 'says');
  return { inputs: { cli: `sh ${file}`, gate: 'strict' }, say: (text: string) => writeFileSync(file, text) };
}
const refuseUploads = (route: string) => (route.endsWith('/CreateArtifact') ? STORAGE_FULL : undefined);

test.each([
  ['has the lower id', undefined],
  ['finds its name taken', NAME_TAKEN],
])('publish reports the second attempt, although its artifact %s', async (_, refusal) => {
  const { github, pullRequest, step } = await hostedRepository(PROJECT);
  github.results.ids.descend = true;
  const [event, { inputs, say }] = [pullRequest(touch('pdf')), switchable()];
  expect((await step(event, evaluate(inputs))).status).toBe(0);
  say('echo no');
  let uploads = 0;
  // The first only says that the attempt has begun.
  github.fault = (route) => (route.endsWith('/CreateArtifact') && ++uploads === 2 ? refusal : undefined);
  expect((await step({ ...event, attempt: 2 }, evaluate(inputs))).status).toBe(1);
  const published = await step({ ...event, attempt: 2 }, PUBLISH);
  expect([published.status, github.comments[0]?.body], published.log).toEqual([1, expect.stringContaining('failed')]);
});

test('publish and merge take the latest attempt of each shard, and a new plan voids them all', async () => {
  const { github, pullRequest, step } = await hostedRepository(PROJECT);
  github.results.ids.descend = true;
  const [event, { inputs, say }] = [pullRequest(touch('pdf')), switchable()];
  await step(event, PLAN);
  await step(event, evaluate({ ...inputs, shard: '1/2' }));
  say('echo no');
  await step(event, evaluate({ ...inputs, shard: '2/2' }));
  const downloaded = {};
  const download = (as: string, name: string) => {
    for (const [path, text] of Object.entries(github.results.filesOf(name))) downloaded[`${as}/${path}`] = text;
  };
  const merged = async () =>
    (await cli(folder(downloaded), ['merge', '.', '--output', folder(), '--no-journal'])).status;
  download('one', 'skill-evals.shard-1-of-2-Linux');
  download('two', 'skill-evals.shard-2-of-2-Linux');
  expect(await merged()).toBe(1);

  say('cat');
  await step({ ...event, attempt: 2 }, evaluate({ ...inputs, shard: '2/2' }));
  const second = await step({ ...event, attempt: 2 }, PUBLISH);
  expect([second.status, second.summary], second.log).toEqual([
    0,
    expect.stringMatching(/earlier attempt.*shard-1-of-2/),
  ]);
  download('again', 'skill-evals.shard-2-of-2-Linux');
  expect(await merged()).toBe(0);

  await step({ ...event, attempt: 3 }, PLAN);
  await step({ ...event, attempt: 3 }, evaluate({ ...inputs, shard: '1/2' }));
  const third = await step({ ...event, attempt: 3 }, PUBLISH);
  expect([third.status, third.summary]).toEqual([3, expect.stringContaining('no record of shard 2/2')]);
});

test.each(['killed', 'unable to upload'])(
  'a job that passed, and is %s in its next attempt, is not green',
  async (fate) => {
    const { github, pullRequest, start, step } = await hostedRepository(PROJECT);
    const event = pullRequest(touch('pdf'));
    await step(event, evaluate());
    const again = { ...event, attempt: 2 };
    if (fate === 'killed') {
      const { child, ended } = start(again, evaluate({ cli: 'sleep 60' }));
      await vi.waitUntil(() => github.results.artifacts.length === 2, { timeout: 60_000 });
      child.kill('SIGKILL');
      await ended;
    } else {
      github.fault = refuseUploads;
      await step(again, evaluate({ cli: 'echo no' }));
    }
    const published = await step(again, PUBLISH);
    expect(published.outputs.verdict, published.log).toBe('inconclusive');
    expect(published.summary).toContain(fate === 'killed' ? 'No job uploaded a run' : 'storage is full');
  },
);

test.each([
  ['full storage', {}, 'storage is full'],
  ['Enterprise Server', { GITHUB_SERVER_URL: 'https://git.example.com' }, 'Enterprise Server has no'],
])('with %s, docs alone are green and a skill is red with the cause', async (_, env, cause) => {
  const { github, pullRequest, step } = await hostedRepository(PROJECT);
  github.fault = refuseUploads;
  const docs = pullRequest({ 'README.md': 'New.' }, { branch: 'docs' });
  for (const job of [evaluate(), PUBLISH]) {
    const { status, outputs, commands, log } = await step(docs, { ...job, env });
    // The toolkit adds a warning of its own to each refusal.
    expect([status, outputs.verdict, commands.filter((each) => !/with error|failed with/i.test(each))], log).toEqual([
      0,
      'skipped',
      [],
    ]);
  }
  const change = pullRequest(touch('pdf'));
  const evaluated = await step(change, { ...evaluate({ cache: 'false' }), env });
  expect(evaluated.commands.join()).toContain(cause);
  expect(evaluated.commands.join()).not.toContain('`name`');
  const published = await step(change, { ...PUBLISH, env });
  expect([published.status, published.summary], published.log).toEqual([2, expect.stringContaining(cause)]);
});

test.each([
  [{}, 14],
  [{ GITHUB_RETENTION_DAYS: '3' }, 3],
])('artifacts expire: with %j after %i days', async (env, days) => {
  const { github, pullRequest, step } = await hostedRepository(PROJECT);
  expect((await step(pullRequest(touch('pdf')), { ...evaluate(), env })).commands).toEqual([]);
  const [{ createdAt, expiresAt }] = github.results.artifacts;
  expect((Date.parse(expiresAt) - Date.parse(createdAt)) / 86_400_000).toBeCloseTo(days, 0);
});

test('publish, run again alone after the artifacts have expired, says what to do', async () => {
  const { github, pullRequest, step } = await hostedRepository(PROJECT);
  const event = pullRequest(touch('pdf'));
  await step(event, evaluate());
  github.results.artifacts.length = 0;
  const { status, summary } = await step({ ...event, attempt: 2 }, PUBLISH);
  expect([status, summary]).toEqual([3, expect.stringContaining('has expired, run all jobs again')]);
});

test("an artifact leaves out the trials' largest files", async () => {
  const { github, pullRequest, step } = await hostedRepository(PROJECT);
  const output = folder({ 'trials/huge.txt': Buffer.alloc(51 * 2 ** 20), 'trials/small.txt': 'Kept.' });
  const { commands } = await step(pullRequest(touch('pdf')), evaluate({ output }));
  const names = Object.keys(github.results.filesOf('skill-evals'));
  expect(names).toEqual(expect.arrayContaining(['run.json', 'trials/small.txt']));
  expect([names.includes('trials/huge.txt'), commands]).toEqual([false, [expect.stringContaining('1 large file')]]);
});

test('the comment names its commit, and a run that is no longer the head leaves it alone', async () => {
  const { github, pullRequest, step } = await hostedRepository(PROJECT);
  const older = pullRequest(touch('pdf'));
  const failing = { ...ECHO, cli: 'echo no', gate: 'strict', 'journal-publish': 'off' };
  await step(older, evaluate(failing));
  const newer = pullRequest(touch('pdf', 'Newer.'));
  const late = () => step(older, PUBLISH);
  expect([(await late()).status, github.comments]).toEqual([1, []]);

  await step(newer, { inputs: ECHO });
  const { body } = github.comments[0];
  expect(body).toMatch(new RegExp(`passed.*About commit ${newer.sha}`, 's'));
  const { status, commands, summary } = await late();
  expect([status, github.comments[0].body]).toEqual([1, body]);
  expect(commands).toContainEqual(expect.stringContaining("no longer the pull request's head"));
  expect(summary).toContain(older.sha);
});

test('a journal commit of our own does not make a run outdated', async () => {
  const { origin, github, pullRequest, step } = await hostedRepository(PROJECT);
  const event = pullRequest(touch('pdf'));
  await step(event, evaluate({ 'journal-publish': 'commit' }));
  const sha = git(origin, 'rev-parse', 'change');
  expect(sha).not.toBe(event.sha);
  const pull = event.payload.pull_request;
  github.pulls = [{ ...pull, head: { ...pull.head, sha } }];
  await step(event, PUBLISH);
  expect(github.comments).toHaveLength(1);
});
