import { randomBytes } from 'node:crypto';
import type { IncomingMessage, ServerResponse } from 'node:http';

export type Handler = (incoming: IncomingMessage, response: ServerResponse) => Promise<void>;

/** An address that a trial reaches in any sandbox. To know it is to be allowed in. */
export interface Endpoint {
  url: string;
  /** Ends its requests in flight too. */
  close(): void;
}

const PREFIX = '/tools/';

/** What is served on the gateway's port beside the models: the trials' mocks and MCP servers. */
export class Endpoints {
  private readonly handlers = new Map<string, { handler: Handler; inFlight: Set<ServerResponse> }>();

  open(port: number, handler: Handler): Endpoint {
    const path = PREFIX + randomBytes(24).toString('hex');
    const inFlight = new Set<ServerResponse>();
    this.handlers.set(path, { handler, inFlight });
    const close = (): void => {
      this.handlers.delete(path);
      for (const response of inFlight) response.destroy();
    };
    return { url: `http://127.0.0.1:${port}${path}`, close };
  }

  /** False for a request that is for a model. */
  serve(incoming: IncomingMessage, response: ServerResponse): boolean {
    const [path = ''] = incoming.url?.split('?') ?? [];
    if (!path.startsWith(PREFIX)) return false;
    const endpoint = this.handlers.get(path);
    if (!endpoint) response.writeHead(404).end('skill-evals: This address is unknown, or its trial has ended.');
    endpoint?.inFlight.add(response.on('close', () => endpoint.inFlight.delete(response)));
    endpoint?.handler(incoming, response).catch(() => response.destroy());
    return true;
  }
}
