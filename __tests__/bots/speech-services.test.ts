import { connect } from 'node:net';
import { pipeline } from 'node:stream';
import { expect, test, vi } from 'vitest';
import { type Host, post } from '../../src/bots/speech-services.js';
import { serverOf } from '../gateway/setting.js';

const ask = (url: string, env = {}) =>
  post({ url }, 'audio/speech', new Blob(['{}']), { env } as Host, new AbortController().signal);

test('a speech service is reached through HTTP_PROXY', async () => {
  const { port } = await serverOf((_, response) => response.end('Sound'));
  const proxy = await serverOf(() => {});
  proxy.server.on('connect', (_, client) => {
    client.write('HTTP/1.1 200 OK\r\n\r\n');
    pipeline(client, connect(port, '127.0.0.1'), client, () => {});
  });
  expect(String(await ask('http://speech.invalid', { HTTP_PROXY: proxy.url }))).toBe('Sound');
});

test("a speech service's redirect is not followed", async () => {
  const seen = vi.fn((_, response) => response.writeHead(307, { location: '/moved' }).end());
  await expect(ask((await serverOf(seen)).url)).rejects.toThrow('HTTP 307');
  expect(seen).toHaveBeenCalledOnce();
});
