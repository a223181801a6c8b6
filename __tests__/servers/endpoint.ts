// An HTTP service on loopback that stands for a user's own product.
import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';

type Received = { method?: string; url?: string; headers: IncomingHttpHeaders; body: string };
/** Nothing means that it never answers. */
type Answer = { status?: number; headers?: Record<string, string>; body?: string | object } | undefined;

export async function startEndpoint(answer: (request: Received) => Answer) {
  const requests: Received[] = [];
  const server = createServer(async (incoming, response) => {
    const request = {
      method: incoming.method,
      url: incoming.url,
      headers: incoming.headers,
      body: await text(incoming),
    };
    requests.push(request);
    const reply = answer(request);
    if (!reply) return;
    response.writeHead(reply.status ?? 200, reply.headers);
    response.end(
      typeof reply.body === 'object' && !Buffer.isBuffer(reply.body) ? JSON.stringify(reply.body) : reply.body,
    );
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const close = () => new Promise<void>((resolve) => server.close(() => resolve()).closeAllConnections());
  onTestFinished(close);
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, requests, close };
}
