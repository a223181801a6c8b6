import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { FORBIDDEN } from '../../servers/github.js';
import { folder, git, skillFile } from '../../support/folders.js';
import { byDescription, positive, skill, suite } from '../../support/library.js';
import { ECHO, echoes, hostedRepository, touch } from '../../support/runner.js';

const JOURNAL = 'skills/pdf/evals/runs.jsonl';
const ECHOED = { ...skill('pdf', suite(echoes('fill'))), '.gitattributes': 'runs.jsonl text eol=lf merge=union\n' };
const ROUTED = skill('pdf', suite(positive('fill', 'Fill this pdf'), positive('sign', 'Sign this pdf')));
const reworded = (words: string) => ({ 'skills/pdf/SKILL.md': skillFile('pdf', `Handles pdf ${words}.`) });
const warnings = ({ commands }) => commands.filter((command: string) => !command.startsWith('::notice'));

test('a 403, a refused cache and a refused artifact are warnings, and a refused push is a notice', async () => {
  const { origin, github, pullRequest, step } = await hostedRepository(ROUTED);
  github.fault = (route) => (route.startsWith('POST') ? { ...FORBIDDEN } : undefined);
  writeFileSync(join(origin, '.git/hooks/pre-receive'), '#!/bin/sh\nexit 1\n', { mode: 0o755 });
  const result = await step(pullRequest(reworded('forms')), { services: true });
  expect([result.status, result.outputs.verdict], result.log).toEqual([0, 'pass']);
  for (const words of ['`pull-requests: write`', 'artifact skill-evals was not uploaded', 'cache was not saved']) {
    expect(result.commands).toContainEqual(expect.stringMatching(`^::warning::.*${words}`));
  }
  expect(result.commands).toContainEqual(expect.stringMatching('^::notice::No record was pushed.*`contents: write`'));
  expect(result.log).not.toContain('::error');
});

test.each(['SIGINT', 'SIGTERM'] as const)(
  '%s leaves a summary, and the next run resumes from the cache',
  async (name) => {
    const { github, model, pullRequest, start, step } = await hostedRepository(ROUTED, (request) =>
      model.requests.length > 1 ? { hang: true } : byDescription(request),
    );
    const event = pullRequest(reworded('forms'));
    const { child, ended } = start(event, { services: true });
    await vi.waitUntil(() => model.requests.length > 1, { timeout: 60_000 });
    child.kill(name);
    const result = await ended;
    expect([result.status, result.outputs.verdict], result.log).toEqual([3, 'inconclusive']);
    expect(result.summary).toContain('interrupted');

    model.script = byDescription;
    const resumed = await step({ ...event, run: 1 }, { services: true });
    expect(resumed.summary).toMatch(/Skill evals passed.*1 of 2 trials from the cache/s);
    expect(github.comments).toHaveLength(1);
  },
);

test('a cancelled step that waits for GitHub still ends by itself, with a summary', async () => {
  const { github, pullRequest, start } = await hostedRepository(ECHOED);
  github.fault = () => ({ status: 429, headers: { 'retry-after': '280' } });
  const payload = { issue: { number: 7, pull_request: {} } };
  const { child, ended } = start({ ...pullRequest(touch('pdf')), name: 'issue_comment', payload });
  await vi.waitUntil(() => github.requests.length > 0, { timeout: 60_000 });
  child.kill('SIGINT');
  expect(await ended).toMatchObject({ status: 3, summary: expect.stringContaining('was cancelled') });
});

test("a pull request reuses the base branch's results and shows its history, and `cache: false` asks no service", async () => {
  const { github, model, push, pullRequest, step } = await hostedRepository(ROUTED);
  await step(push(reworded('forms')), { services: true });
  model.requests.length = 0;
  const change = skill('pdf', suite(positive('fill', 'Fill this pdf'), positive('sign', 'Stamp this pdf')));
  const event = pullRequest({ ...change, ...reworded('forms') });
  // Every case of the pull request's checkout, so that the unchanged one is asked for too.
  const all = await step(
    { ...event, name: 'workflow_dispatch', payload: {} },
    { services: true, inputs: { cache: 'true' } },
  );
  expect(all.status, all.log).toBe(0);
  expect(model.requests.map(({ prompt }) => prompt)).toEqual(['Stamp this pdf']);

  github.requests.length = 0;
  const uncached = await step(event, { services: true, inputs: { cache: 'false', artifact: 'false' } });
  expect(JSON.parse(readFileSync(join(uncached.outputs.output ?? '', 'run.json'), 'utf8')).history).toHaveLength(1);
  expect(github.requests.filter((route) => route.includes('twirp'))).toEqual([]);
});

test("the Action's cap on cost is 10 dollars, and skill-evals.yaml wins over it", async () => {
  const costly = (request) => ({ ...byDescription(request), usage: { input: 600, output: 0 } });
  const { model, push, step } = await hostedRepository(ROUTED, costly);
  const prices = 'model: scripted\nprices: {scripted: {input: 20000, output: 0}}\nmax-budget-usd: 1000\n';
  const capped = await step({ ...push({ 'skill-evals.yaml': prices }), name: 'schedule' });
  expect([capped.status, capped.summary], capped.log).toEqual([3, expect.stringContaining('cap on cost')]);
  expect(model.requests.length).toBeLessThan(2);
  const raised = { ...push({ 'skill-evals.yaml': `${prices}max-cost: 100000\n` }), name: 'schedule' };
  expect((await step(raised)).outputs).toMatchObject({ verdict: 'pass', 'cost-usd': '24.0000' });
});

test('`commit` pushes the records to the branch, and a pull request that then drops one fails', async () => {
  const { origin, push, pullRequest, step, linesOn, branches } = await hostedRepository(ECHOED);
  const inputs = { ...ECHO, 'journal-publish': 'commit' };
  const pushed = await step(push(touch('pdf')), { inputs });
  expect(warnings(pushed)).toEqual([]);
  expect(linesOn('main', JOURNAL)).toHaveLength(1);
  git(origin, 'reset', '-q', '--hard');

  await step(pullRequest(touch('pdf', 'Other.')), { inputs });
  expect([linesOn('change', JOURNAL).length, linesOn('main', JOURNAL).length]).toEqual([2, 1]);
  expect(branches()).toEqual(['change', 'main']);

  const rewritten = await step(pullRequest({ [JOURNAL]: '' }), { inputs });
  expect(rewritten.status).toBe(2);
  expect(rewritten.commands).toEqual([expect.stringContaining(`file=${JOURNAL}`)]);
});

test('bubblewrap is set up on a hosted runner only when a trial is going to need it', async () => {
  const { pullRequest, step } = await hostedRepository(ROUTED);
  const tools = folder({ calls: '' });
  writeFileSync(join(tools, 'sudo'), `#!/bin/sh\necho "$@" >> ${tools}/calls\n`, { mode: 0o755 });
  writeFileSync(join(tools, 'bwrap'), '#!/bin/sh\nexit 1\n', { mode: 0o755 });
  const env = { RUNNER_ENVIRONMENT: 'github-hosted', PATH: `${tools}:${process.env.PATH}` };
  const calls = () => readFileSync(join(tools, 'calls'), 'utf8');
  await step(pullRequest({ 'README.md': 'New.' }), { env });
  await step(pullRequest(reworded('forms')), { env, inputs: { sandbox: 'none' } });
  expect(calls()).toBe('');
  await step(pullRequest(reworded('pdf')), { env, inputs: { sandbox: 'bubblewrap' } });
  expect(calls()).toContain('apparmor_restrict_unprivileged_userns=0');
});

test('a root below the top of the repository is annotated by its whole path, and a bad input is named', async () => {
  const below = (files: object) =>
    Object.fromEntries(Object.entries(files).map(([path, text]) => [`kit/${path}`, text]));
  const { pullRequest, step } = await hostedRepository({ 'README.md': 'Top.' });
  const event = pullRequest(below(skill('pdf', suite(echoes('fill', 'Say nothing')))));
  const failed = await step(event, { inputs: { ...ECHO, root: 'kit' } });
  expect(failed.commands).toContainEqual(expect.stringContaining('file=kit/skills/pdf/evals/evals.json'));
  for (const [name, text] of [
    ['journal-publish', 'brunch'],
    ['trials', 'many'],
  ] as const) {
    const bad = await step(event, { inputs: { [name]: text } });
    expect([bad.status, bad.summary]).toEqual([2, expect.stringMatching(`${name}.*cannot be.*${text}`)]);
  }
});

test('an error that nothing catches is a crash with a summary during the run, and only a warning after it', async () => {
  const { pullRequest, step } = await hostedRepository(ECHOED);
  const crashOnce = (file: string) => `import { statSync } from 'node:fs';
    const timer = setInterval(() => {
      if (!statSync(${file}, { throwIfNoEntry: false })?.size) return;
      clearInterval(timer);
      throw new Error('Out of the blue ##[error]');
    }, 5);`;
  const crashing = (file: string) => ({ NODE_OPTIONS: `--import ${folder({ 'a.mjs': crashOnce(file) })}/a.mjs` });
  const started = join(folder(), 'started');
  const event = pullRequest(touch('pdf'));

  const inputs = { ...ECHO, cli: `echo yes > ${started}; sleep 60` };
  const during = await step(event, { inputs, env: crashing(JSON.stringify(started)) });
  expect([during.status, during.outputs.verdict], during.log).toEqual([3, 'inconclusive']);
  expect(during.summary).toContain('Out of the blue');

  const after = await step(event, { inputs: ECHO, env: crashing('process.env.GITHUB_OUTPUT') });
  expect([after.status, after.commands]).toEqual([0, [expect.stringMatching(/^::warning::.*Out of the blue ## /)]]);
});

test('files that a pull request put where the cache is unpacked do not enter it', async () => {
  const { push, pullRequest, step } = await hostedRepository(skill('pdf', suite(positive('fill', 'Fill this pdf'))));
  const edited = (id: string) => skill('pdf', suite(positive('fill', 'Fill this pdf'), positive(id, `Sign pdf ${id}`)));
  await step(push(edited('one')), { services: true });
  const cache = folder();
  const event = pullRequest({ ...edited('two'), '.skill-evals-cache/planted.json': {} });
  const { log, workspace } = await step(event, { services: true, env: { SKILL_EVALS_CACHE: cache } });
  expect(log).toContain('Cache restored successfully');
  expect(readdirSync(cache)).not.toContain('planted.json');
  expect(readdirSync(workspace)).not.toContain('.skill-evals-cache');
});
