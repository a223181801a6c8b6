import { expect, test, vi } from 'vitest';
import { NO_USAGE } from '../../src/record/usage.js';
import { ask, eventsOf, gatewayTo, MESSAGE, send, serverOf, streamsOf } from './setting.js';

const START = { type: 'message_start', message: { usage: { input_tokens: 50, output_tokens: 2 } } };
const TEXT = { type: 'content_block_delta', delta: { text: 'Hi there' } };
const TOOL = { type: 'content_block_start', content_block: { type: 'tool_use' } };
const END = [{ type: 'message_delta', usage: { output_tokens: 900 } }, { type: 'message_stop' }];
const OVERLOADED = { type: 'error', error: { type: 'overloaded_error', message: 'Overloaded' } };
const failed = (code: string) => [
  { type: 'response.created', response: { error: null } },
  { type: 'response.failed', response: { error: { code, message: 'No.' }, usage: null } },
];
const APIS = {
  messages: ['anthropic', '/v1/messages', [START, TEXT, ...END]],
  responses: ['openai', '/v1/responses', [{ type: 'response.completed', response: { usage: { input_tokens: 50 } } }]],
  chat: ['openai', '/v1/chat/completions', [{ choices: [{ finish_reason: 'stop' }], usage: { prompt_tokens: 50 } }]],
  gemini: [
    'google',
    '/v1beta/models/priced:streamGenerateContent?alt=sse',
    [{ candidates: [{ finishReason: 'STOP' }], usageMetadata: { promptTokenCount: 50 } }],
  ],
} as const;

test.each([
  ['responses', failed('rate_limit_exceeded'), 429],
  ['responses', failed('slow_down'), 429],
  ['responses', failed('server_is_overloaded'), 529],
  ['responses', failed('server_error'), 500],
  ['messages', [START, { type: 'ping' }, OVERLOADED], 529],
  ['chat', [{ choices: [{ delta: { role: 'assistant', content: '' } }] }, { error: { code: 502 } }], 502],
  ['chat', ['error: {"code":500,"message":"No."}\n\n', 'data: [DONE]\n\n'], 500],
  ['gemini', [{ error: { code: 429, status: 'RESOURCE_EXHAUSTED' } }], 429],
  ['gemini', ['{\n "error": {\n  "code": 503\n }\n}\n'], 503],
] as const)('in %s, %j is tried again as a %i would be, unseen and free', async (api, failure, status) => {
  const [vendor, path, answer] = APIS[api];
  const { url } = await streamsOf([...failure], [...answer]);
  const debug = vi.fn();
  const { issueToken } = await gatewayTo({}, {}, debug, { firstWaitMs: 2 });
  const token = issueToken({ vendor, upstream: { baseUrl: url } });
  expect((await ask(token, MESSAGE, path)).text).toBe(eventsOf(...answer));
  expect(debug.mock.calls).toEqual([[expect.stringContaining(`HTTP ${status}`)]]);
  expect(token.read()).toMatchObject({ usage: { requests: 1, input: 50 }, error: undefined });
});

test.each([
  ['at its start', failed('insufficient_quota')],
  ['in its middle', failed('insufficient_quota').toSpliced(1, 0, { type: 'response.output_item.added' } as never)],
])('a stream that tells of an empty account %s halts the run', async (_, events) => {
  const { url, seen } = await streamsOf(events);
  const { issueToken, halts, gateway } = await gatewayTo({});
  for (const _ of [1, 2])
    await ask(issueToken({ vendor: 'openai', upstream: { baseUrl: url } }), MESSAGE, '/v1/responses');
  expect(halts).toMatchObject([{ error: { problems: [{ code: 'empty-account' }] } }]);
  expect([seen.mock.calls.length, gateway.spent().costUsd]).toEqual([1, 0]);
});

test('a rejection in a stream, or in a plain reply with status 200, reaches the client with its status', async () => {
  const error = { code: 'context_length_exceeded', message: 'No.' };
  const plain = await serverOf((_, response) => response.end(JSON.stringify({ status: 'failed', error })));
  for (const { url } of [plain, await streamsOf(failed(error.code))]) {
    const token = (await gatewayTo({})).issueToken({ vendor: 'openai', upstream: { baseUrl: url } });
    const { status, text } = await ask(token, MESSAGE, '/v1/responses');
    expect([status, JSON.parse(text).error, token.read().usage]).toEqual([400, error, NO_USAGE]);
  }
});

test('a failure in the middle of a stream errors the trial unless it asks again, and takes nothing of a cap', async () => {
  const failure = [TEXT, { type: 'error', error: { type: 'api_error', message: 'Our fault' } }];
  const { url } = await streamsOf(failure, failure, [START, TEXT, ...END]);
  const token = (await gatewayTo({}, { maxTokens: 500 })).issueToken({ upstream: { baseUrl: url } });
  expect((await ask(token)).text).toBe(eventsOf(...failure));
  expect(token.read().error?.message).toContain('Our fault');
  await ask(token);
  await ask(token);
  expect(token.read()).toMatchObject({ usage: { output: 900 }, error: undefined });
});

/** Sends the start of a reply, and the rest when the test says so. */
async function pausing(first: object) {
  const closed = vi.fn();
  let finish: () => void;
  const { url } = await serverOf((_, response) => {
    response.writeHead(200, { 'content-type': 'text/event-stream' }).on('close', closed).write(eventsOf(START, first));
    finish = () => response.end(eventsOf(...END));
  });
  return { url, closed, finish: () => finish() };
}

test('output tokens that follow a tool call are counted after the client has hung up', async () => {
  const { url, finish } = await pausing(TOOL);
  const { issueToken, gateway } = await gatewayTo({}, {}, undefined, { drainMs: 60_000 });
  const token = issueToken({ upstream: { baseUrl: url } });
  await (await send(token)).body.cancel();
  setTimeout(finish, 60);
  await token.settle();
  expect(token.read()).toMatchObject({ usage: { output: 900 }, error: undefined });
  expect(gateway.spent().output).toBe(900);
});

test.each([
  ['soon after a tool call', TOOL, 50],
  ['at once in its text', TEXT, 60_000],
])('a self-hosted server whose client has hung up is let go %s', async (_, first, selfHostedDrainMs) => {
  const { url, closed } = await pausing(first);
  const { issueToken } = await gatewayTo({}, {}, undefined, { drainMs: 60_000, selfHostedDrainMs });
  const token = issueToken({ upstream: { baseUrl: url, selfHosted: { slots: 1 } } });
  await (await send(token)).body.cancel();
  await token.settle();
  await expect.poll(() => closed.mock.calls.length, { timeout: 20_000 }).toBe(1);
  expect(token.read()).toMatchObject({ usage: { input: 50, output: 2 }, error: undefined });
});

const search = (type: string) => ({ type: 'web_search_call', action: { type } });

test.each([
  [
    'responses',
    'gpt-6.1-sol',
    { usage: { input_tokens: 1e5, input_tokens_details: { cache_write_tokens: 1e5 } } },
    0.25,
  ],
  ['chat', 'gpt-6.1-sol', { usage: { prompt_tokens: 1e5, prompt_tokens_details: { cache_write_tokens: 1e5 } } }, 0.25],
  [
    'responses',
    'gpt-6.1-sol',
    { response: { usage: {}, output: ['search', 'open_page', 'search'].map(search) } },
    0.02,
  ],
  ['messages', 'claude-opus-5-6', { usage: { server_tool_use: { web_search_requests: 3 } } }, 0.03],
] as const)('in %s, with %s, %j costs $%d', async (api, model, event, costUsd) => {
  const [vendor, path] = APIS[api];
  const token = (await gatewayTo({})).issueToken({ vendor, upstream: { baseUrl: (await streamsOf([event])).url } });
  await ask(token, { model }, path);
  expect(token.read().usage.costUsd).toBeCloseTo(costUsd, 6);
});
