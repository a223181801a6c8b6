import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test, vi } from 'vitest';
import { say } from '../servers/model.js';
import { scriptedModel } from '../support/cli.js';
import { ask, gatewayTo, MESSAGE, send, serverOf } from './setting.js';

const own = (baseUrl: string, slots = 1) => ({ upstream: { baseUrl, selfHosted: { slots } } });
const saying = (content: string) => ({ ...MESSAGE, messages: [{ role: 'user', content }] });

async function refusing(status: number, body: object) {
  const seen = vi.fn((_, response) => response.writeHead(status).end(JSON.stringify(body)));
  return { seen, ...(await serverOf(seen)) };
}

const LLAMA_OVERFLOW = {
  error: {
    code: 400,
    message: 'request (17012 tokens) exceeds the available context size (4096 tokens), try increasing it',
    type: 'exceed_context_size_error',
    n_prompt_tokens: 17012,
    n_ctx: 4096,
  },
};
const vllm = (message: string) => ({ object: 'error', message, type: 'BadRequestError', code: 400 });

test.each([
  ['claude-sonnet-4-5', 'small.gguf', 0],
  ['priced', 'small.gguf', 1],
  ['anything', 'priced', 1],
])(
  'asked for %s, a server that reports %s costs $%i, and is under the cap on tokens',
  async (asked, model, costUsd) => {
    const { url } = await refusing(200, { model, usage: { input_tokens: 900, output_tokens: 100 } });
    const { issueToken, halts } = await gatewayTo({}, { maxTokens: 1000 });
    const token = issueToken(own(url));
    await ask(token, { ...MESSAGE, model: asked });
    expect(token.read()).toMatchObject({ model, usage: { costUsd } });
    await ask(token);
    expect(halts).toMatchObject([{ cause: 'budget' }]);
  },
);

test("an agent and a judge share a server's slots, and queue in order", async () => {
  const answers: (() => void)[] = [];
  const model = await scriptedModel(() => new Promise((resolve) => answers.push(() => resolve(say('Hi')))));
  const { issueToken } = await gatewayTo({});
  const tokens = [];
  const replies = [];
  for (const each of [0, 1, 2, 3, 4]) {
    const [vendor, base, path] = each % 2 ? ['openai', '/v1', '/v1/chat/completions'] : ['anthropic', '', undefined];
    const onWait = vi.fn();
    tokens.push(issueToken({ vendor: vendor as 'openai', ...own(model.url + base, 2), onWait }));
    replies.push(ask(tokens[each], saying(`${each}`), path).catch(() => 'left'));
    await expect.poll(() => onWait.mock.calls.length, { timeout: 20_000 }).toBe(1);
    await sleep(20);
  }
  tokens[3].revoke();
  for (const atServer of [2, 3, 4, 4]) {
    await expect.poll(() => model.requests.length, { timeout: 20_000 }).toBe(atServer);
    answers.shift()();
  }
  await Promise.all(replies);
  expect(model.requests.map(({ prompt }) => prompt)).toEqual(['0', '1', '2', '4']);
});

test("a token is told once that it waits and once that it no longer does, and never for a vendor's API", async () => {
  const model = await scriptedModel(() => ({ text: 'Hi', delayMs: 200 }));
  const { issueToken } = await gatewayTo(model.env);
  const onWait = vi.fn();
  const token = issueToken({ ...own(model.url), onWait });
  await Promise.all([ask(token), ask(token), ask(issueToken({ onWait }))]);
  await expect.poll(() => onWait.mock.calls).toEqual([[true], [false]]);
});

test('a server that is loading or busy is waited for, and one that stays so ends the run', async () => {
  const replies = [
    { status: 503, message: 'Loading model' },
    { status: 503, message: 'server busy, please try again.  maximum pending requests exceeded' },
    say('Hi there'),
  ];
  const model = await scriptedModel(() => replies.shift() ?? { status: 503, message: 'Loading model' });
  expect((await ask((await gatewayTo({})).issueToken(own(model.url)))).text).toContain('Hi there');
  const { issueToken, halts } = await gatewayTo({}, {}, undefined, { busyMs: 100 });
  await ask(issueToken(own(model.url)));
  expect(halts).toMatchObject([{ error: { message: expect.stringContaining('not ready in 0.1 s') } }]);
});

test.each([false, true])(
  'a silent server is given up on and not asked again (after its first event: %s)',
  async (began) => {
    const seen = vi.fn((_, response) => {
      if (began)
        response
          .writeHead(200, { 'content-type': 'text/event-stream' })
          .write('data: {"type":"content_block_start"}\n\n');
    });
    const { url } = await serverOf(seen);
    const token = (await gatewayTo({}, {}, undefined, { silenceMs: 500 })).issueToken(own(url));
    await ask(token).catch(() => {});
    expect([token.read().error?.message, seen.mock.calls.length]).toEqual([
      expect.stringContaining('nothing for 0.5 s'),
      1,
    ]);
  },
);

test.each([
  [400, LLAMA_OVERFLOW, 'context-too-small', /holds 4,096 tokens, and the request needs 17,012.*llama-server -c/],
  [
    400,
    vllm(
      "This model's maximum context length is 8192 tokens. However, you requested 20000 tokens (17000 in the messages, 3000 in the completion).",
    ),
    'context-too-small',
    /holds 8,192 tokens, and the request needs 20,000.*--max-model-len/,
  ],
  [
    400,
    vllm(
      "'max_tokens' or 'max_completion_tokens' is too large: 32000. This model's maximum context length is 32768 tokens and your request has 17000 input tokens (32000 > 32768 - 17000).",
    ),
    'context-too-small',
    /32000 > 32768 - 17000/,
  ],
  [500, { error: { code: 500, message: 'tools param requires --jinja flag' } }, 'no-tool-calls', /with `--jinja`/],
  [400, { error: { message: 'gemma:2b does not support tools' } }, 'no-tool-calls', /ollama show/],
  [
    400,
    vllm('"auto" tool choice requires --enable-auto-tool-choice and --tool-call-parser to be set'),
    'no-tool-calls',
    /Start vLLM/,
  ],
  [401, { error: { message: 'Invalid API Key' } }, 'bad-key', /had no key.*without authentication/],
  [404, { error: { message: "model 'priced' not found" } }, 'unknown-model', /the server has the model/],
])('%i %j is one set-up error', async (status, body, code, words) => {
  const { url, seen } = await refusing(status, body);
  const { issueToken, halts } = await gatewayTo({});
  await Promise.all([1, 2, 3].map(() => ask(issueToken({ ...own(url), skills: [] }))));
  expect(seen).toHaveBeenCalledTimes(1);
  expect(halts).toMatchObject([{ error: { problems: [{ code }], message: expect.stringMatching(words) } }]);
});

test.each([
  ["a judge's", undefined, MESSAGE],
  ['a later', [], { ...MESSAGE, messages: [...MESSAGE.messages, { role: 'assistant' }, ...MESSAGE.messages] }],
])('%s overflow errors only its trial', async (_, skills, request) => {
  const { issueToken, halts } = await gatewayTo({});
  const token = issueToken({ ...own((await refusing(400, LLAMA_OVERFLOW)).url), skills });
  expect([(await send(token, request)).status, halts]).toEqual([400, []]);
  expect(token.read().error).toMatchObject({ kind: 'model', message: expect.stringContaining('17012 tokens') });
});

test('a server that refuses connections is a set-up error', async () => {
  const { url, close } = await serverOf(() => {});
  await close();
  const debug = vi.fn();
  const { issueToken, halts } = await gatewayTo({}, {}, debug);
  await ask(issueToken(own(url)));
  expect([halts, debug.mock.calls]).toMatchObject([[{ error: { problems: [{ code: 'no-server' }] } }], []]);
});

test('a model that never finishes is stopped, though it costs nothing', async () => {
  const { url, seen } = await refusing(200, { model: 'small', usage: { input_tokens: 1 } });
  const token = (await gatewayTo({})).issueToken(own(url));
  for (let request = 0; request < 203; request++) await ask(token);
  expect([seen.mock.calls.length, token.read().error?.kind]).toEqual([200, 'budget']);
});

test.each([
  ['claude-opus-5-5', 'claude-haiku-4-5', true],
  ['small.gguf', 'large.gguf', true],
  ['house-tuned-v1', 'house-tuned-v2', true],
  ['gpt-4o-2024-05-13', 'gpt-4o-2024-08-06', true],
  ['claude-opus-5-5-20261001', 'us.anthropic.claude-opus-5-5-20261001-v1:0', false],
  ['anthropic/claude-opus-5-5', 'claude-opus-5-5@20261001', false],
])('after %s, an answer by %s is an error: %s', async (first, second, isError) => {
  const reply = { model: first };
  const { url } = await refusing(200, reply);
  const { issueToken } = await gatewayTo({});
  await ask(issueToken({ upstream: { baseUrl: url } }));
  reply.model = second;
  const token = issueToken({ upstream: { baseUrl: url } });
  await ask(token);
  expect(token.read().error?.message).toEqual(isError ? expect.stringContaining(`answered with ${second}`) : undefined);
});

test("only a self-hosted server is spared the bounds in tools' schemas that a grammar cannot hold", async () => {
  const model = await scriptedModel(() => say('Hi'));
  const { issueToken } = await gatewayTo({});
  const withBounds = (long: object) => [
    { name: 'Write', input_schema: { properties: { text: { type: 'string', ...long }, title: { maxLength: 256 } } } },
  ];
  const tools = withBounds({ maxLength: 524288 });
  await ask(issueToken(own(model.url)), { ...MESSAGE, tools });
  await ask(issueToken({ upstream: { baseUrl: model.url } }), { ...MESSAGE, tools });
  expect(model.requests.map(({ body }) => body.tools)).toEqual([withBounds({}), tools]);
});

test('on a self-hosted server, weights in another folder are another model', async () => {
  const reply = { model: '/models/base/model.gguf' };
  const { url } = await refusing(200, reply);
  const token = (await gatewayTo({})).issueToken(own(url));
  await ask(token);
  reply.model = '/models/tuned/model.gguf';
  await ask(token);
  expect(token.read().error?.message).toContain('answered with /models/tuned/model.gguf');
});
