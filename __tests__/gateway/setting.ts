import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import { onTestFinished, vi } from 'vitest';
import type { GatewayToken, Halt, TokenOptions } from '../../src/gateway/gateway.js';
import { startGateway } from '../../src/gateway/start.js';
import { type SettingsInput, settingsSchema } from '../../src/options/schema.js';
import { readCredentials } from '../../src/secrets/credentials.js';

/** At these prices a token costs a thousandth of a dollar. */
const prices = { priced: { input: 1000, output: 1000 } };
export const MESSAGE = { model: 'priced', messages: [{ role: 'user', content: 'Hello' }] };

export async function gatewayTo(
  env: Record<string, string>,
  given: SettingsInput = {},
  debug = (_: string) => {},
  timeLimits = {},
) {
  const settings = settingsSchema.parse({ prices, ...given });
  const halts: Halt[] = [];
  const credentials = await readCredentials(env, settings);
  const gateway = await startGateway({
    credentials,
    settings,
    env,
    onHalt: (halt) => halts.push(halt),
    debug,
    timeLimits,
  });
  onTestFinished(() => gateway.close());
  const issueToken = (request: Partial<TokenOptions> = {}) => gateway.issueToken({ vendor: 'anthropic', ...request });
  return { gateway, halts, issueToken };
}

export function accessOf({ access }: GatewayToken) {
  if (access.via !== 'gateway') throw new Error('The token does not go through the gateway.');
  return access;
}

/** Sends a request as the vendor's own client would. */
export function send(token: GatewayToken, body: object = MESSAGE, path = '/v1/messages', init: RequestInit = {}) {
  const { baseUrl, token: secret, vendor } = accessOf(token);
  const key = {
    anthropic: { 'x-api-key': secret },
    openai: { authorization: `Bearer ${secret}` },
    google: { 'x-goog-api-key': secret },
  }[vendor];
  return fetch(baseUrl + path, {
    method: 'POST',
    body: JSON.stringify(body),
    ...init,
    headers: { ...key, ...init.headers },
  });
}

export async function ask(...request: Parameters<typeof send>) {
  const reply = await send(...request);
  return { status: reply.status, headers: reply.headers, text: await reply.text() };
}

/** For replies that the scripted model does not give. */
export async function serverOf(listener: RequestListener) {
  const server = createServer(listener);
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  const close = () => new Promise<void>((resolve) => server.close(() => resolve()).closeAllConnections());
  onTestFinished(close);
  const { port } = server.address() as AddressInfo;
  return { server, port, close, url: `http://127.0.0.1:${port}` };
}

/** An object is one event, and a string is sent as it is. */
export const eventsOf = (...events: (object | string)[]) =>
  events.map((event) => (typeof event === 'string' ? event : `data: ${JSON.stringify(event)}\n\n`)).join('');

/** Answers with each stream in turn, and then always with the last. */
export async function streamsOf(...streams: (object | string)[][]) {
  const seen = vi.fn((_, response) => {
    const events = streams.length > 1 ? streams.shift() : streams[0];
    response.writeHead(200, { 'content-type': 'text/event-stream' }).end(eventsOf(...events));
  });
  return { seen, ...(await serverOf(seen)) };
}
