import { expect, onTestFinished, test, vi } from 'vitest';
import { renderJobResult } from '../../src/action/comment-body.js';
import type { Problem } from '../../src/basics/problem.js';
import { isDenied, openApi } from '../../src/github/api.js';
import { COMMENT_BYTES, keepComment, markerOf } from '../../src/github/comment.js';
import { decide } from '../../src/verdict/decide.js';
import { FORBIDDEN, type GitHub, MADE_UP_TOKEN, startGitHub } from '../servers/github.js';
import { draft, facts, trial } from '../verdict/cases.js';

vi.mock('node:timers/promises', () => ({ setTimeout: async () => {} }));

const marker = markerOf('skill-evals');
const NEW = `${marker}\nNew.`;
const PERSON = { login: 'a-person', type: 'User' };
const OTHER_BOT = { login: 'other[bot]', type: 'Bot' };

function post(github: GitHub, body = NEW) {
  const api = openApi(MADE_UP_TOKEN, { owner: 'acme', repo: 'skills' }, github.apiUrl);
  return keepComment(api, { pullRequest: 7, marker, body, create: true });
}
const bodies = (github: GitHub) => github.comments.map(({ body }) => body);

test('among many comments ours is updated, and no quote, copy or other evaluation is touched', async () => {
  const github = await startGitHub();
  github.addComment(`> ${marker}\n> Old.`, PERSON);
  github.addComment(`${marker}\nPasted.`, PERSON);
  github.addComment(`${marker}\nEchoed.`, OTHER_BOT);
  github.addComment(`${markerOf('codex')}\nOld.`);
  for (let count = 0; count < 230; count++) github.addComment('Coverage is up.', count % 2 ? OTHER_BOT : undefined);
  const others = bodies(github);
  await post(github, `${marker}\nOld.`);
  await post(github);
  expect(bodies(github)).toEqual([...others, NEW]);
});

test.each([PERSON, OTHER_BOT])("a comment made with $login's own token is found again", async (viewer) => {
  const github = Object.assign(await startGitHub(), { viewer });
  await post(github, `${marker}\nOld.`);
  await post(github);
  expect(bodies(github)).toEqual([NEW]);
});

test('a 502 after the comment was made, and then a rate limit, leave one comment', async () => {
  const github = await startGitHub();
  github.fault = (route, serve) => {
    if (route.startsWith('POST') && serve()) return { status: 502 };
    return github.requests.length === 3 ? { status: 403, headers: { 'retry-after': '0' } } : undefined;
  };
  await post(github);
  expect(bodies(github)).toEqual([NEW]);
  expect(github.requests.map((route) => route.split(' ')[0])).toEqual(['GET', 'POST', 'GET', 'GET', 'PATCH']);
});

test('a missing permission is final', async () => {
  const github = await startGitHub();
  github.fault = () => FORBIDDEN;
  expect(isDenied(await post(github).catch((error) => error))).toBe(true);
  expect(github.requests).toHaveLength(1);
});

test('a comment that GitHub keeps failing to make is given up after five tries', async () => {
  const github = await startGitHub();
  github.fault = (route) => (route.startsWith('POST') ? { status: 502 } : undefined);
  await expect(post(github)).rejects.toMatchObject({ status: 502 });
  expect(github.requests.map((route) => route.split(' ')[0]).join()).toBe(Array(5).fill('GET,POST').join());
});

test.each([
  [429, { 'retry-after': '7', 'x-ratelimit-remaining': '0', resetIn: 30 }, [7, 7, 7, 7]],
  [403, { 'x-ratelimit-remaining': '0', resetIn: 30 }, [31, 31, 31, 31]],
  [429, {}, [60, 60, 60, 60]],
  [403, { 'x-ratelimit-remaining': '0', resetIn: 2900 }, []],
  [429, { 'retry-after': '301' }, []],
  [503, { 'x-ratelimit-remaining': '9', resetIn: 30 }, [0.25, 1, 2.25, 4]],
  [503, {}, [0.25, 1, 2.25, 4]],
  [405, {}, []],
  [422, {}, []],
])('a lasting %i with %j is tried again after waits of %j s', async (status, { resetIn, ...headers }, expected) => {
  const github = await startGitHub();
  const now = Date.now();
  github.fault = () => ({
    status,
    headers: { ...headers, ...(resetIn && { 'x-ratelimit-reset': `${Math.floor(now / 1000) + resetIn}` }) },
  });
  const [waits, startTimer] = [[] as number[], setTimeout];
  vi.setSystemTime(now);
  // Bottleneck keeps the plugins' timers.
  vi.stubGlobal('setTimeout', (run: () => void, ms: number, ...rest: []) => {
    if (!(ms > 0 && new Error().stack?.includes('bottleneck'))) return startTimer(run, ms, ...rest);
    waits.push(ms / 1000);
    return startTimer(run);
  });
  onTestFinished(() => void vi.unstubAllGlobals().useRealTimers());
  await expect(post(github)).rejects.toMatchObject({ status });
  expect([waits, github.requests.length]).toEqual([expected, expected.length + 1]);
});

test('300 KB of failures or of faults fit in a comment, with the marker, the verdict and closed fences', async () => {
  const github = await startGitHub();
  const text = '🎉``` '.repeat(120);
  const cases = Array.from({ length: 400 }, (_, id) => ({
    ...facts({ id: `${id}`, prompt: text }),
    trials: [trial('failed')],
  }));
  const record = decide(draft(cases, { policy: { gate: 'strict', baseline: false, caseCount: 400 } }));
  const problems = cases.map((): Problem => ({ level: 'error', code: 'fault', message: text }));
  for (const [ending, verdict] of [
    [{ record }, 'Skill evals failed'],
    [{ cause: 'set-up', problems }, 'Not evaluated'],
  ] as const) {
    await post(github, renderJobResult(ending as never, { maxBytes: COMMENT_BYTES, marker }));
    const [body = '', ...others] = bodies(github);
    expect([body.split('\n')[0], others]).toEqual([marker, []]);
    expect(body).toMatch(new RegExp(`${verdict}.*🎉.*more in the`, 's'));
    expect(Buffer.byteLength(body)).toBeLessThanOrEqual(60_000);
    expect((body.match(/^```+\w*$/gm) ?? []).length % 2).toBe(0);
  }
});
