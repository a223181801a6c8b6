import { request as httpRequest } from 'node:http';
import { connect, type Socket } from 'node:net';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { proxyFor } from '../../src/basics/http-client.js';
import { MADE_UP_KEY, say } from '../servers/model.js';
import { scriptedModel } from '../support/cli.js';
import { accessOf, ask, gatewayTo, MESSAGE, send, serverOf } from './setting.js';

const GOOGLE = { contents: [{ role: 'user', parts: [{ text: 'Hello' }] }] };
const RESPONSES = { model: 'priced', input: [{ role: 'user', content: [{ type: 'input_text', text: 'Hello' }] }] };

test.each([
  ['anthropic', '/v1/messages', MESSAGE],
  ['anthropic', '/v1/messages?beta=true', { ...MESSAGE, stream: true }],
  ['openai', '/v1/chat/completions', MESSAGE],
  ['openai', '/v1/chat/completions', { ...MESSAGE, stream: true }],
  ['openai', '/v1/responses', RESPONSES],
  ['openai', '/v1/responses', { ...RESPONSES, stream: true }],
  ['google', '/v1beta/models/priced:generateContent', GOOGLE],
  ['google', '/v1beta/models/priced:streamGenerateContent?alt=sse', GOOGLE],
] as const)('%s at %s gets the real key in place of the token, and is counted (%#)', async (vendor, path, body) => {
  const model = await scriptedModel(() => ({ text: 'Hi there', usage: { input: 300, output: 40 } }));
  const { issueToken, gateway } = await gatewayTo(model.envOf[vendor]);
  const onAnswer = vi.fn();
  const token = issueToken({ vendor, onAnswer });
  expect((await ask(token, body, path)).text).toContain('Hi there');
  const [{ url, headers }] = model.requests;
  expect([url, onAnswer.mock.calls.length]).toEqual([path, 1]);
  expect(JSON.stringify(headers)).toContain(MADE_UP_KEY);
  expect(JSON.stringify(headers)).not.toContain(accessOf(token).token);
  expect(JSON.stringify(token.access)).not.toContain(MADE_UP_KEY);
  const usage = { requests: 1, input: 300, output: 40, cacheRead: 0, cacheWrite: 0, costUsd: expect.closeTo(0.34) };
  expect(token.read()).toEqual({ usage, model: 'priced', undescribed: [] });
  expect([token.read().usage.requests, gateway.spent()]).toEqual([0, usage]);
});

test.each([
  [
    'anthropic',
    '/v1/messages',
    { usage: { input_tokens: 10, cache_read_input_tokens: 90, cache_creation_input_tokens: 5, output_tokens: 7 } },
    5,
  ],
  [
    'openai',
    '/v1/responses',
    { usage: { input_tokens: 100, input_tokens_details: { cached_tokens: 90 }, output_tokens: 7 } },
    0,
  ],
  [
    'openai',
    '/v1/chat/completions',
    { usage: { prompt_tokens: 100, prompt_tokens_details: { cached_tokens: 90 }, completion_tokens: 7 } },
    0,
  ],
  [
    'google',
    '/v1beta/models/m:streamGenerateContent',
    [
      {},
      {
        usageMetadata: {
          promptTokenCount: 100,
          cachedContentTokenCount: 90,
          candidatesTokenCount: 3,
          thoughtsTokenCount: 4,
        },
      },
    ],
    0,
  ],
] as const)('cached tokens are counted apart for %s at %s', async (vendor, path, reply, cacheWrite) => {
  const { url } = await serverOf((_, response) => response.end(JSON.stringify(reply, null, 2)));
  const token = (await gatewayTo({})).issueToken({ vendor, upstream: { baseUrl: url } });
  await ask(token, { model: 'm' }, path);
  expect(token.read().usage).toEqual({ requests: 1, input: 10, output: 7, cacheRead: 90, cacheWrite, costUsd: null });
});

test('a reply is passed on as it comes, and the vendor is let go when the token ends', async () => {
  const closed = vi.fn();
  const { url } = await serverOf((_, response) => {
    response
      .writeHead(200, { 'content-type': 'text/event-stream', 'anthropic-organization-id': 'ours' })
      .on('close', closed);
    response.write('data: {"message":{"usage":{"input_tokens":12}}}\n\n');
  });
  const token = (await gatewayTo({})).issueToken({ upstream: { baseUrl: url } });
  const reply = await send(token);
  const reader = reply.body.getReader();
  expect(Buffer.from((await reader.read()).value).toString()).toContain('input_tokens');
  expect(reply.headers.has('anthropic-organization-id')).toBe(false);
  token.revoke();
  await expect(reader.read()).rejects.toThrow();
  await expect.poll(() => closed.mock.calls.length, { timeout: 20_000 }).toBe(1);
  expect(token.read()).toMatchObject({ usage: { input: 12 }, error: undefined });
  expect((await ask(token)).status).toBe(401);
});

test("only the model's own routes are forwarded", async () => {
  const seen = vi.fn((_, response) => response.end('{}'));
  const { url } = await serverOf(seen);
  const token = (await gatewayTo({ ANTHROPIC_API_KEY: MADE_UP_KEY, ANTHROPIC_BASE_URL: url })).issueToken();
  const { baseUrl, token: secret } = accessOf(token);
  const statusOf = (path: string, method = 'POST', key = secret) =>
    new Promise((resolve) => {
      const options = { path, method, headers: { 'x-api-key': key } };
      httpRequest(baseUrl, options, (reply) => resolve(reply.resume().statusCode)).end(JSON.stringify(MESSAGE));
    });
  for (const path of [
    '/v1/files',
    '/v1/messages/batches',
    '/v1/messages/../files',
    '/v1/responses',
    `${url}/v1/messages`,
    '//v1/messages',
    '/%',
  ]) {
    expect([path, await statusOf(path)]).toEqual([path, 404]);
  }
  expect([await statusOf('/v1/messages', 'PUT'), await statusOf('/v1/messages', 'POST', 'guess')]).toEqual([404, 401]);
  expect((await ask(token, { messages: [] })).status).toBe(400);
  expect(seen).not.toHaveBeenCalled();
  expect(await statusOf('/v1/messages/count_tokens')).toBe(200);
  expect([seen.mock.calls.length, token.read().usage.requests]).toEqual([1, 0]);
});

test("a base URL's path, a bearer token and a company's headers are used, and a client's own are not", async () => {
  const model = await scriptedModel(() => say('Hi'));
  const env = {
    ANTHROPIC_AUTH_TOKEN: 'made-up',
    ANTHROPIC_BASE_URL: `${model.url}/team/`,
    ANTHROPIC_CUSTOM_HEADERS: 'X-Team: a\r\nX-Site: b',
  };
  const headers = { 'anthropic-beta': 'feature', 'x-team': 'other', 'x-forwarded-host': 'other', cookie: 'other' };
  await ask((await gatewayTo(env)).issueToken(), MESSAGE, '/v1/messages?key=other', { headers });
  const [request] = model.requests;
  expect(request).toMatchObject({
    url: '/team/v1/messages',
    headers: { authorization: 'Bearer made-up', 'anthropic-beta': 'feature', 'x-team': 'a', 'x-site': 'b' },
  });
  expect(JSON.stringify(request.headers)).not.toMatch(/other|x-api-key/);
});

test.each([
  ['', '/v1/chat/completions'],
  ['/v1beta/openai/', '/v1beta/openai/chat/completions'],
])("another endpoint at %j is never sent the vendor's key", async (path, expected) => {
  const [vendor, local] = [await scriptedModel(() => say('Hi')), await scriptedModel(() => say('Hi'))];
  const token = (await gatewayTo(vendor.envOf.openai)).issueToken({
    vendor: 'openai',
    upstream: { baseUrl: local.url + path },
  });
  await ask(token, MESSAGE, '/v1/chat/completions');
  expect(local.requests.map(({ url, headers }) => [url, headers.authorization])).toEqual([[expected, undefined]]);
});

test.each([
  [{}, 'Set ANTHROPIC_API_KEY'],
  [{ ANTHROPIC_API_KEY: 'made-up', ANTHROPIC_BASE_URL: 'localhost:80' }, 'ANTHROPIC_BASE_URL is not an HTTP address'],
  [{ ANTHROPIC_API_KEY: 'made\nup', ANTHROPIC_BASE_URL: 'http://127.0.0.1' }, 'ANTHROPIC_API_KEY holds a character'],
])('a set-up that cannot work is refused before any request: %j', async (env, message) => {
  expect((await gatewayTo(env)).issueToken).toThrow(message);
});

test.each([
  [{ output_config: { effort: 'high' } }, 'anthropic', '/v1/messages'],
  [{ reasoning: { effort: 'high' } }, 'openai', '/v1/responses'],
  [
    { generationConfig: { thinkingConfig: { thinkingLevel: 'HIGH' } } },
    'google',
    '/v1beta/models/first:generateContent',
  ],
] as const)('the reading names the model and effort of the first request: %j', async (effort, vendor, path) => {
  const { url } = await serverOf((_, response) => response.end('{}'));
  const token = (await gatewayTo({})).issueToken({ vendor, upstream: { baseUrl: url } });
  await ask(token, { model: 'first', ...effort }, path);
  await ask(token, { model: 'second' }, path.replace('first', 'second'));
  expect(token.read()).toMatchObject({ model: 'first', effort: 'high' });
});

test('a login in the base URL is sent as basic authentication', async () => {
  const seen = vi.fn((_, response) => response.end('{}'));
  const baseUrl = (await serverOf(seen)).url.replace('//', '//user:p%40ss@');
  await ask((await gatewayTo({})).issueToken({ upstream: { baseUrl } }));
  expect(seen.mock.calls[0][0].headers.authorization).toBe(`Basic ${btoa('user:p@ss')}`);
});

describe('a proxy', () => {
  /** Whatever host is asked for, it connects to `port` on loopback. */
  async function proxyTo(port: number) {
    const proxy = await serverOf((_, response) => response.writeHead(405).end());
    const tunnels: { target: string; login?: string; first: Buffer }[] = [];
    proxy.server.on('connect', (request, socket) => {
      const far = connect(port, '127.0.0.1').on('error', () => socket.destroy());
      socket.write('HTTP/1.1 200 OK\r\n\r\n');
      socket.once('data', (first) =>
        tunnels.push({ target: request.url, login: request.headers['proxy-authorization'], first }),
      );
      socket
        .on('error', () => far.destroy())
        .pipe(far)
        .pipe(socket);
    });
    return { tunnels, url: `http://user:password@127.0.0.1:${proxy.port}` };
  }

  test('carries a request and its reply', async () => {
    const model = await scriptedModel(() => say('Hi there'));
    const proxy = await proxyTo(Number(new URL(model.url).port));
    const { issueToken } = await gatewayTo({
      ...model.env,
      ANTHROPIC_BASE_URL: 'http://model.invalid',
      HTTP_PROXY: proxy.url,
    });
    expect((await ask(issueToken())).text).toContain('Hi there');
    expect(proxy.tunnels).toMatchObject([{ target: 'model.invalid:80', login: `Basic ${btoa('user:password')}` }]);
  });

  test('in HTTPS_PROXY sees a TLS handshake and no key', async () => {
    const proxy = await proxyTo((await serverOf(() => {})).port);
    const env = { ANTHROPIC_API_KEY: MADE_UP_KEY, ANTHROPIC_BASE_URL: 'https://model.invalid', HTTPS_PROXY: proxy.url };
    send((await gatewayTo(env)).issueToken()).catch(() => {});
    await expect.poll(() => proxy.tunnels[0]?.target, { timeout: 20_000 }).toBe('model.invalid:443');
    const [{ first }] = proxy.tunnels;
    expect([first[0], first.includes(MADE_UP_KEY)]).toEqual([0x16, false]);
  });

  /** A gateway behind a proxy that does this with each request for a tunnel. */
  async function behind(onConnect: (socket: Socket) => void, scheme = 'https') {
    const proxy = await serverOf(() => {});
    proxy.server.on('connect', (_, socket) => {
      onTestFinished(() => void socket.destroy());
      onConnect(socket.on('error', () => {}));
    });
    const env = { ANTHROPIC_API_KEY: MADE_UP_KEY, ANTHROPIC_BASE_URL: `${scheme}://model.invalid` };
    return gatewayTo({ ...env, [`${scheme}_proxy`]: proxy.url }, {}, undefined, { firstWaitMs: 2 });
  }

  test.each(['http', 'https'])('that refuses the login for %s halts the run, and is named', async (scheme) => {
    const refuse = vi.fn((socket) => socket.end('HTTP/1.1 407 Proxy Authentication Required\r\n\r\n'));
    const { issueToken, halts } = await behind(refuse, scheme);
    await ask(issueToken());
    expect(halts).toMatchObject([{ error: { message: expect.stringContaining('a proxy that refused us (HTTP 407') } }]);
    expect(refuse).toHaveBeenCalledOnce();
  });

  test('that hangs up is tried six times, as any server is', async () => {
    const hangUp = vi.fn((socket) => socket.end());
    const token = (await behind(hangUp)).issueToken();
    await ask(token);
    expect([token.read().error?.message, hangUp.mock.calls.length]).toEqual([expect.stringContaining('attempt 6'), 6]);
  });

  test('that says nothing does not hold up a request that has been ended', async () => {
    const ignore = vi.fn();
    const onWait = vi.fn();
    const upstream = { baseUrl: 'https://model.invalid', selfHosted: { slots: 1 } };
    const token = (await behind(ignore)).issueToken({ upstream, onWait });
    send(token).catch(() => {});
    await vi.waitUntil(() => ignore.mock.calls.length, { timeout: 20_000 });
    token.revoke();
    await expect.poll(() => onWait.mock.calls, { timeout: 5000 }).toEqual([[true], [false]]);
  });

  test.each([
    ['https://api.model.invalid', '', true],
    ['https://api.model.invalid', 'other.invalid, .model.invalid', false],
    ['https://api.model.invalid', 'MODEL.invalid:443', false],
    ['https://api.model.invalid', 'model.invalid:8443,odel.invalid', true],
    ['https://api.model.invalid', '*', false],
    ['https://127.0.0.1:8443', '', false],
    ['http://api.model.invalid', '', false],
  ])('for %s with NO_PROXY=%j is used: %s', (url, NO_PROXY, used) => {
    const proxy = proxyFor(new URL(url), { https_proxy: 'proxy.invalid:3128', NO_PROXY });
    expect(proxy?.href).toBe(used ? 'http://proxy.invalid:3128/' : undefined);
  });
});
