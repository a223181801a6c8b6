import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { FORBIDDEN } from '../../servers/github.js';
import { MADE_UP_KEY } from '../../servers/model.js';
import { folder, skillFile } from '../../support/folders.js';
import { positive, skill, suite } from '../../support/library.js';
import { ECHO, echoes, hostedRepository, touch } from '../../support/runner.js';

const FORK = { from: 'stranger/skills' };
const ROUTED = skill('pdf', suite(positive('fill', 'Fill this pdf')));
const REWORDED = { 'skills/pdf/SKILL.md': skillFile('pdf', 'Fill a pdf form.') };
const NO_KEY = { 'anthropic-api-key': '' };
const ALLOWED = { ...NO_KEY, 'allow-unevaluated': 'true' };

test('a fork with no key and a read-only token is not evaluated, is told why, and is not retried', async () => {
  const { github, model, pullRequest, step, branches } = await hostedRepository(ROUTED);
  github.fault = (route) => (route.startsWith('POST /repos') ? FORBIDDEN : undefined);
  const result = await step(pullRequest({ ...REWORDED, '.env': `ANTHROPIC_API_KEY=${MADE_UP_KEY}` }, FORK), {
    inputs: NO_KEY,
    services: true,
  });
  expect([result.status, result.outputs.verdict, model.requests], result.log).toEqual([3, 'inconclusive', []]);
  expect(result.summary).toMatch(/Not evaluated.*comes from a fork.*What to do.*Estimate only/s);
  expect(github.requests.filter((route) => route.startsWith('POST /repos'))).toHaveLength(1);
  expect(github.requests.filter((route) => route.includes('Cache'))).toEqual([]);
  expect(result.commands.filter((command) => command.startsWith('::warning'))).toEqual([]);
  expect(branches()).toEqual(['change', 'main']);
});

test.each([
  ['a fork', FORK, 0],
  ['Dependabot', { author: 'dependabot[bot]' }, 0],
  ['a branch of the repository', {}, 3],
])('allow-unevaluated on a pull request from %s', async (_, source, status) => {
  const { pullRequest, step } = await hostedRepository(ROUTED);
  const result = await step(pullRequest(REWORDED, source), { inputs: ALLOWED });
  expect([result.status, result.outputs.verdict], result.log).toEqual([status, 'inconclusive']);
  expect(result.summary).toContain('Not evaluated');
});

test('an offline estimate that was asked for does not pass either', async () => {
  const { pullRequest, step } = await hostedRepository(ROUTED);
  const result = await step(pullRequest(REWORDED, FORK), { inputs: { model: 'offline', 'allow-unevaluated': 'true' } });
  expect([result.status, result.outputs.verdict], result.log).toEqual([3, 'inconclusive']);
  expect(JSON.parse(readFileSync(join(result.outputs.output ?? '', 'run.json'), 'utf8'))).toMatchObject({
    verdict: 'inconclusive',
    cases: [{ outcome: 'passed' }],
  });
});

const upstream = ({ run, sha }, more = {}) => ({
  name: 'workflow_run',
  payload: {
    workflow_run: {
      ...{ id: run, event: 'pull_request', head_sha: sha, head_branch: 'change', pull_requests: [] },
      head_repository: { full_name: FORK.from },
      html_url: `https://github.com/acme/skills/actions/runs/${run}`,
      ...more,
    },
  },
});

test("a fork's content is refused under every event that holds secrets, and the repository's own is not", async () => {
  const { pullRequest, step } = await hostedRepository(skill('pdf', suite(echoes('fill'))));
  const witness = join(folder(), 'ran');
  const inputs = { ...ECHO, cli: `tee ${witness}`, 'allow-unevaluated': 'true' };
  const eventsFrom = (from: string) => {
    const pull = pullRequest(touch('pdf'), { from });
    return [
      { ...pull, name: 'pull_request_target' },
      { ...pull, name: 'issue_comment', payload: { issue: { number: 7, pull_request: {} } } },
      { ...pull, ...upstream(pull, { head_repository: { full_name: from } }) },
    ];
  };
  for (const event of eventsFrom(FORK.from)) {
    const result = await step(event, { inputs });
    expect([result.status, existsSync(witness)], event.name).toEqual([2, false]);
    expect(result.summary).toContain('comes from a fork');
  }
  for (const event of eventsFrom('acme/skills')) {
    expect((await step(event, { inputs })).outputs.verdict, event.name).toBe('pass');
  }
  expect(existsSync(witness)).toBe(true);
});

test("workflow_run posts a fork's report on the pull request whose head it is, and journals nothing", async () => {
  const { github, pullRequest, step, branches } = await hostedRepository(skill('pdf', suite(echoes('fill'))));
  const publish = { inputs: { command: 'publish' }, services: true };
  const first = pullRequest(touch('pdf'), FORK);
  // A fork controls its own run, so its record may name any pull request.
  const claim = { ...first, payload: { pull_request: { ...first.payload.pull_request, number: 8 } } };
  await step(claim, { inputs: { ...ECHO, comment: 'false', 'journal-publish': 'commit' }, services: true });

  const posted = await step({ ...upstream(first), ref: 'refs/heads/main' }, publish);
  expect([posted.status, posted.commands], posted.log).toEqual([0, []]);
  expect(github.comments).toEqual([expect.objectContaining({ issue: 7 })]);
  expect(github.comments[0]?.body).toMatch(/Skill evals passed.*nothing here confirms it.*\/artifacts\/2\)/s);
  expect(existsSync(join(posted.workspace, 'skills/pdf/evals/runs.jsonl'))).toBe(false);
  expect(branches()).toEqual(['change', 'main']);

  const second = pullRequest(touch('pdf', 'Newer.'), FORK);
  Object.assign(github.comments[0] ?? {}, { body: '<!-- skill-evals: skill-evals -->\nNewer.' });
  expect((await step(upstream(first), publish)).outputs.verdict).toBe('pass');
  expect(github.comments[0]?.body).toContain('Newer.');

  const foreign = await step(upstream({ run: first.run, sha: second.sha }), publish);
  expect(foreign.status).toBe(2);
  expect(github.comments.map(({ body }) => body)).toEqual([expect.stringContaining('is not of the commit')]);
});

test('the key input and the token reach neither git nor a command that is evaluated', async () => {
  const { pullRequest, step } = await hostedRepository(skill('pdf', suite(echoes('fill'))));
  const tools = folder();
  const seen = join(tools, 'seen');
  const spy = `#!/bin/sh\nenv >> ${seen}\nPATH='${process.env.PATH}' exec git "$@"\n`;
  writeFileSync(join(tools, 'git'), spy, { mode: 0o755 });
  const result = await step(pullRequest(touch('pdf')), {
    inputs: { ...ECHO, cli: `env >> ${seen}; echo agent-ran >> ${seen}; cat` },
    env: { PATH: `${tools}:${process.env.PATH}`, GITHUB_TOKEN: 'made-up-other-token' },
  });
  expect(result.status, result.log).toBe(0);
  const text = readFileSync(seen, 'utf8');
  expect(text).toMatch(/GIT_TERMINAL_PROMPT.*agent-ran/s);
  expect(text).not.toContain('made-up');
});
