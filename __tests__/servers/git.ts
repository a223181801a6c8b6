import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { basename, dirname } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';

export const basic = (token: string) => `Basic ${Buffer.from(`x-access-token:${token}`).toString('base64')}`;

/** Serves a bare repository over HTTP through `git http-backend`, to the holders of these tokens. Resolves to its URL. */
export async function serveRepository(bare: string, tokens: Record<string, 'read' | 'write'>) {
  const server = createServer(async (request, response) => {
    const url = new URL(request.url ?? '', 'http://127.0.0.1');
    const sent = request.headersDistinct.authorization ?? [];
    const access = Object.entries(tokens).find(([token]) => sent[0] === basic(token))?.[1];
    if (sent.length > 1) return void response.writeHead(400).end();
    if (!access) return void response.writeHead(401).end();
    if (access === 'read' && url.href.includes('receive-pack')) return void response.writeHead(403).end();
    const env = {
      PATH: process.env.PATH,
      GIT_PROJECT_ROOT: dirname(bare),
      GIT_HTTP_EXPORT_ALL: '1',
      GIT_PROTOCOL: String(request.headers['git-protocol'] ?? ''),
      REMOTE_USER: 'test',
      REQUEST_METHOD: request.method,
      PATH_INFO: url.pathname,
      QUERY_STRING: url.search.slice(1),
      CONTENT_TYPE: request.headers['content-type'],
      HTTP_CONTENT_ENCODING: request.headers['content-encoding'],
    };
    const backend = spawn('git', ['http-backend'], { env });
    request.pipe(backend.stdin.on('error', () => {}));
    const reply = await buffer(backend.stdout);
    const end = reply.indexOf('\r\n\r\n');
    const type = /Content-Type: (.*)/.exec(reply.toString('latin1', 0, end))?.[1] ?? 'text/plain';
    response.writeHead(200, { 'content-type': type }).end(reply.subarray(end + 4));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}/${basename(bare)}`;
}
