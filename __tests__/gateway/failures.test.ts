import { json } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test, vi } from 'vitest';
import { retryAfterMs } from '../../src/gateway/failure.js';
import { Throttle } from '../../src/gateway/throttle.js';
import { MADE_UP_KEY, type ModelReply, say } from '../servers/model.js';
import { scriptedModel } from '../support/cli.js';
import { ask, gatewayTo, MESSAGE, serverOf, streamsOf } from './setting.js';

const AT_ONCE = { 'retry-after-ms': '1' };
const coded = (error_code: string) => ({ type: 'error', error: { message: 'No.', details: { error_code } } });
const inTurn = (...replies: ModelReply[]) => scriptedModel(() => replies.shift() ?? say('Hi there'));

test('rate limits, server errors and a plain reply that breaks off are tried again, and counted once', async () => {
  const model = await inTurn({ cut: true }, ...[429, 529, 500, 503].map((status) => ({ status, headers: AT_ONCE })));
  const token = (await gatewayTo(model.env)).issueToken();
  expect((await ask(token)).text).toContain('Hi there');
  expect(model.requests).toHaveLength(6);
  expect(token.read()).toMatchObject({ usage: { requests: 1, input: 1000 }, error: undefined });
});

test('a refused connection is tried again', async () => {
  const { server, port, url, close } = await serverOf((_, response) => response.end('{"back":true}'));
  await close();
  const asking = ask((await gatewayTo({})).issueToken({ upstream: { baseUrl: url } }));
  await sleep(300);
  server.listen(port, '127.0.0.1');
  expect((await asking).text).toBe('{"back":true}');
});

test.each([
  [{ status: 503, headers: AT_ONCE }, 6, 'HTTP 503: scripted failure) on attempt 6'],
  [{ status: 500, headers: { 'x-should-retry': 'false' } }, 1, 'HTTP 500'],
  [{ status: 503, headers: { 'retry-after': '3600' } }, 1, 'within 3 minutes'],
])(
  'the gateway gives up on %j after %i, for the rest of that trial, and the run goes on',
  async (failure, tries, why) => {
    const model = await inTurn(...Array(tries).fill(failure));
    const { issueToken, halts } = await gatewayTo(model.env);
    const token = issueToken();
    const { status, headers, text } = await ask(token);
    expect(text).not.toMatch(/\d{3}/);
    expect([(await ask(token)).status, (await ask(token, { ...MESSAGE, model: 'other' })).status]).toEqual([400, 400]);
    expect([status, headers.get('x-should-retry'), model.requests.length, halts]).toEqual([400, 'false', tries, []]);
    expect(token.read().error).toMatchObject({ kind: 'model', message: expect.stringContaining(why) });
    expect((await ask(token)).status).toBe(200);
    expect(token.read().error).toBeUndefined();
  },
);

test("one worker's retry-after holds back the others too", async () => {
  const times: number[] = [];
  const model = await scriptedModel(() =>
    times.push(performance.now()) === 1 ? { status: 429, headers: { 'retry-after': '1' } } : say('Hi'),
  );
  const debug = vi.fn();
  const { issueToken } = await gatewayTo(model.env, {}, debug);
  const first = ask(issueToken());
  await expect.poll(() => debug.mock.calls.join(), { timeout: 20_000 }).toContain('Trying again in 1.0 s');
  await Promise.all([first, ask(issueToken()), ask(issueToken())]);
  expect(times.slice(1).map((time) => time - times[0] >= 990)).toEqual([true, true, true]);
});

test('a burst of rate limits halves the requests at once, and successes restore them', async () => {
  const throttle = new Throttle();
  const { signal } = new AbortController();
  let entered = 0;
  const enter = (count: number) => Array.from({ length: count }, () => throttle.enter(signal).then(() => entered++));
  await Promise.all(enter(8));
  for (let each = 0; each < 8; each++) {
    throttle.slowDown(200);
    throttle.leave();
  }
  entered = 0;
  const waiting = enter(9);
  await Promise.race(waiting);
  await sleep(100);
  expect(entered).toBe(4);
  for (let each = 0; each < 8; each++) throttle.speedUp();
  throttle.leave();
  await Promise.all(waiting);
  expect(entered).toBe(9);
});

test('a request that hangs after a rate limit does not hold up the others for ever', async () => {
  const model = await inTurn({ status: 429, headers: AT_ONCE }, { hang: true });
  const { issueToken } = await gatewayTo(model.env);
  ask(issueToken()).catch(() => {});
  await expect.poll(() => model.requests.length, { timeout: 20_000 }).toBe(2);
  expect((await ask(issueToken())).status).toBe(200);
});

test.each([
  [{ 'retry-after': '2' }, '', 2000],
  [{ 'retry-after': '2', 'retry-after-ms': '1500' }, '', 1500],
  [{ 'retry-after': 'Thu, 01 Jan 2015 00:00:00 GMT' }, '', 0],
  [{}, '{"details":[{"retryDelay": "7s"}]}', 7000],
  [{}, 'Rate limit reached. Please try again in 11.054s.', 11_054],
  [{ 'retry-after': 'soon' }, '', undefined],
])('the wait in %j %s is %s', (headers, body, wait) => {
  expect(retryAfterMs({ status: 429, headers, body })).toBe(wait);
});

test.each([
  [401, { error: { message: `Incorrect API key provided: ${MADE_UP_KEY}` } }, 'bad-key', 'ANTHROPIC_API_KEY'],
  [400, { error: { message: 'API key not valid. Please token a valid API key.' } }, 'bad-key', 'ANTHROPIC_API_KEY'],
  [403, { error: { message: 'You have no access to the model' } }, 'bad-key', 'may use this model'],
  [403, { error: { code: 'model_not_found' } }, 'bad-key', 'may use this model'],
  [400, { error: { message: 'Your credit balance is too low' } }, 'empty-account', 'Add credit'],
  [429, { error: { code: 'insufficient_quota', message: 'Quota' } }, 'empty-account', 'Add credit'],
  [429, coded('enforced_spend_limit_reached'), 'empty-account', 'raise the limit'],
  [429, coded('contract_spend_limit_reached'), 'empty-account', 'raise the limit'],
  [429, { error: { code: 'project_spend_limit_exceeded' } }, 'empty-account', 'raise the limit'],
  [400, { error: { message: 'anthropic-workspace-id is required' } }, 'refused-requests', 'ANTHROPIC_CUSTOM_HEADERS'],
  [400, coded('claude_code_version_too_old'), 'refused-requests', '`agent-version`'],
  [400, coded('organization_on_hold'), 'refused-requests', 'lift the hold'],
  [400, coded('inference_geo_required'), 'refused-requests', '`inference_geo`'],
  [400, { error: { type: 'budget_exceeded' } }, 'empty-account', 'raise the limit'],
  [429, { error: { message: 'Budget has been exceeded! Current cost: 5.0' } }, 'empty-account', 'raise the limit'],
  [403, { error: { message: 'Key limit exceeded (total limit).' } }, 'empty-account', 'raise the limit'],
  [400, { error: { message: 'This organization has been disabled.' } }, 'refused-requests', "organization's key"],
  [402, 'Pay', 'empty-account', 'Add credit'],
  [404, { error: { type: 'not_found_error', message: 'model: priced' } }, 'unknown-model', 'the model priced'],
  [400, { error: { code: 'model_not_found' } }, 'unknown-model', '`model`'],
  [404, '<html>Not found</html>', 'bad-url', 'ANTHROPIC_BASE_URL'],
  [307, '', 'bad-url', 'Redirects are not followed'],
])('%i %j halts the run at the first request, with a remedy', async (status, body, code, advice) => {
  const seen = vi.fn((_, response) =>
    response.writeHead(status, { location: '/moved' }).end(typeof body === 'string' ? body : JSON.stringify(body)),
  );
  const { url } = await serverOf(seen);
  const { issueToken, halts } = await gatewayTo({ ANTHROPIC_API_KEY: MADE_UP_KEY, ANTHROPIC_BASE_URL: url });
  const tokens = [issueToken(), issueToken()];
  const replies = [await ask(tokens[0]), await ask(tokens[1])];
  expect(seen).toHaveBeenCalledTimes(1);
  expect(halts).toMatchObject([
    { cause: 'setup', error: { problems: [{ code }], message: expect.stringContaining(advice) } },
  ]);
  expect(tokens.map((token) => token.read().error?.kind)).toEqual(['stopped', 'stopped']);
  expect(JSON.stringify([halts, replies])).not.toContain(MADE_UP_KEY);
});

test('a side request for an unknown model, or one that is too long, is for the agent to deal with', async () => {
  const model = await inTurn(say('Hi'), { status: 404, message: 'model: other' }, { status: 400, message: 'too long' });
  const { issueToken, halts } = await gatewayTo(model.env);
  const token = issueToken();
  const replies = [await ask(token), await ask(token, { ...MESSAGE, model: 'other' }), await ask(token)];
  expect(replies.map(({ status }) => status)).toEqual([200, 404, 400]);
  expect(JSON.parse(replies[2].text).error.message).toBe('too long');
  expect([halts, token.read().error]).toEqual([[], undefined]);
});

test('a stream that is cut is an error with its tokens counted, unless the agent asks again and gets a reply', async () => {
  const token = (await gatewayTo((await inTurn({ cut: true }, { cut: true })).env)).issueToken();
  const streamed = { ...MESSAGE, stream: true };
  await expect(ask(token, streamed)).rejects.toThrow();
  expect(token.read()).toMatchObject({
    usage: { input: 1000 },
    error: { kind: 'model', message: expect.stringContaining('broke off') },
  });
  await expect(ask(token, streamed)).rejects.toThrow();
  await ask(token, streamed);
  expect(token.read()).toMatchObject({ usage: { input: 2000 }, error: undefined });
});

test('a stream that has no last event is an error', async () => {
  const { url } = await streamsOf([{ type: 'message_start', message: { usage: { input_tokens: 5 } } }]);
  const token = (await gatewayTo({})).issueToken({ upstream: { baseUrl: url } });
  await ask(token);
  expect(token.read().error?.message).toContain('broke off');
});

test('rate limits are limited by time and not by number, so a trial outlasts seven of them', async () => {
  const model = await inTurn(...Array(7).fill({ status: 529 }));
  const token = (await gatewayTo(model.env, {}, undefined, { firstWaitMs: 2 })).issueToken();
  expect([(await ask(token)).status, model.requests.length, token.read().error]).toEqual([200, 8, undefined]);
});

test.each([
  [{}, 40],
  [AT_ONCE, 40],
  [{ 'retry-after': '3600' }, 16],
])('429 for good with %j stops the run, and sixteen workers make at most %i requests', async (headers, most) => {
  const model = await scriptedModel(() => ({ status: 429, headers }));
  const { issueToken, halts } = await gatewayTo(model.env, {}, undefined, { retryMs: 2000 });
  await Promise.all(Array.from({ length: 16 }, () => ask(issueToken())));
  const sent = model.requests.length;
  await ask(issueToken());
  expect(halts).toEqual([{ cause: 'unavailable', message: expect.stringContaining('for priced within 2.0 s') }]);
  expect([sent <= most, model.requests.length]).toEqual([true, sent]);
});

test('an unknown rejection for a model that has never answered ends the run when it comes a second time', async () => {
  for (const sameClient of [true, false]) {
    const model = await scriptedModel(() => ({ status: 400, message: `Not on this plan (id ${Math.random()})` }));
    const { issueToken, halts } = await gatewayTo(model.env);
    const token = issueToken();
    expect([(await ask(token)).text, halts]).toEqual([expect.stringContaining('this plan'), []]);
    if (!sameClient) token.revoke();
    for (let each = 0; each < 12; each++) await ask(sameClient ? token : issueToken());
    expect(model.requests).toHaveLength(2);
    expect(halts).toMatchObject([{ error: { message: expect.stringMatching(/every request for priced.*this plan/) } }]);
  }
});

test('clients that mend their requests are answered, however many meet the same rejection', async () => {
  const model = await scriptedModel(({ body }) =>
    body.extra ? { status: 400, message: `No ${body.extra}` } : say('Hi'),
  );
  const { issueToken, halts } = await gatewayTo(model.env);
  const tokens = [issueToken(), issueToken(), issueToken()];
  for (const extra of ['thinking', 'caching', undefined])
    for (const token of tokens) await ask(token, { ...MESSAGE, extra });
  expect(halts).toEqual([]);
  for (const token of tokens) expect(token.read()).toMatchObject({ usage: { requests: 1 }, error: undefined });
});

test.each([
  ['a model that has answered', [say('Hi')], 'No', 3],
  ['the prompt', [], 'prompt is too long', 5],
])('a rejection that stays, with %s, costs that trial and few requests', async (_, before, message, sent) => {
  const model = await inTurn(...before, ...Array(13).fill({ status: 400, message }));
  const { issueToken, halts } = await gatewayTo(model.env);
  const token = issueToken();
  for (let each = 0; each < 13; each++) await ask(token);
  expect([model.requests.length, halts]).toEqual([sent, []]);
  expect(token.read().error).toMatchObject({ kind: 'model', message: expect.stringContaining(message) });
});

test.each([
  [403, [{ cause: 'setup', error: { problems: [{ code: 'bad-key' }] } }], 400],
  [400, [], 200],
])(
  'after good replies, a 403 ends the run only if a request with no prompt gets one too (%i)',
  async (status, expected, next) => {
    const statuses = [200, 403, status, 200];
    const bodies = [];
    const { url } = await serverOf(async (request, response) => {
      bodies.push(await json(request));
      response.writeHead(statuses.shift()).end('{}');
    });
    const { issueToken, halts } = await gatewayTo({ ANTHROPIC_API_KEY: MADE_UP_KEY, ANTHROPIC_BASE_URL: url });
    await ask(issueToken());
    await ask(issueToken());
    expect(bodies).toEqual([MESSAGE, MESSAGE, { model: 'priced' }]);
    expect(halts).toMatchObject(expected);
    expect((await ask(issueToken())).status).toBe(next);
  },
);

/** Forbids every prompt, and gives `status` to a request that has none. */
async function forbidding(status: number) {
  const seen = vi.fn(async (request, response) => {
    const { messages } = (await json(request)) as { messages?: unknown };
    response.writeHead(messages ? 403 : status).end('{"error":{"message":"No permission"}}');
  });
  const { url } = await serverOf(seen);
  return { seen, ...(await gatewayTo({ ANTHROPIC_API_KEY: MADE_UP_KEY, ANTHROPIC_BASE_URL: url })) };
}

test.each([403, 401, 500])('a first 403 ends the run if a request with no prompt gets %i', async (status) => {
  const { seen, issueToken, halts } = await forbidding(status);
  for (let each = 0; each < 3; each++) await ask(issueToken());
  expect(seen).toHaveBeenCalledTimes(2);
  expect(halts).toMatchObject([{ cause: 'setup', error: { problems: [{ code: 'bad-key' }] } }]);
});

test('a first 403 with a key that works costs only its trial, however often that is tried', async () => {
  const { issueToken, halts } = await forbidding(400);
  for (const token of [issueToken(), issueToken()]) {
    for (let each = 0; each < 3; each++) await ask(token);
    expect(token.read().error).toMatchObject({ kind: 'model', message: expect.stringContaining('No permission') });
    token.revoke();
  }
  expect(halts).toEqual([]);
});
