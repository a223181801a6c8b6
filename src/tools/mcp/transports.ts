import { SSEClientTransport } from '@modelcontextprotocol/sdk/client/sse.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { deserializeMessage, serializeMessage } from '@modelcontextprotocol/sdk/shared/stdio.js';
import type { FetchLike, Transport } from '@modelcontextprotocol/sdk/shared/transport.js';
import { HttpClient, parseHttpUrl } from '../../basics/http-client.js';
import { messageOf } from '../../basics/problem.js';
import { tryOr } from '../../basics/try-or.js';
import { atMost } from '../../sandbox/process/child.js';
import type { Child } from '../../sandbox/sandbox.js';
import type { McpServer } from '../../skills/mcp-server.js';
import { AwaitedAnswers } from './awaited-answers.js';
import { errorForInvalid } from './invalid-answer.js';

const SHOWN_CHARS = 1_000;
const GOODBYE_MS = 1_000;

/** The way to a real server. */
export interface Connection {
  transport: Transport;
  /** What is known of why it failed, beside the client's own error. */
  lastWords(): string;
  /** Never rejects. */
  close(): Promise<void>;
}

/** The SDK's own transport would start the process itself, outside the sandbox. */
export function overStdio(child: Child): Connection {
  let ending = '';
  async function read(): Promise<void> {
    try {
      for await (const line of child.lines) {
        // Many servers print a greeting where only messages belong.
        const message = tryOr(() => deserializeMessage(line), undefined) ?? errorForInvalid(line);
        if (message) transport.onmessage?.(message);
      }
      const { code, signal } = await child.exited;
      if (code !== null || signal) ending = code === null ? `It was ended by ${signal}.` : `It exited with ${code}.`;
    } catch (error) {
      ending = messageOf(error);
    }
    transport.onclose?.();
  }
  const transport: Transport = {
    start: async () => void read(),
    send: async (message) => void child.stdin.write(serializeMessage(message)),
    close: () => child.stop(),
  };
  const lastWords = (): string => `${ending} ${child.stderrTail().trim().slice(-SHOWN_CHARS)}`.trim();
  return { transport, lastWords, close: () => child.stop() };
}

/** `env` names the proxy. Throws `SetupError` for a bad address. */
export function overHttp(server: Extract<McpServer, { url: string }>, env: NodeJS.ProcessEnv): Connection {
  const url = parseHttpUrl(server.url, 'Its URL');
  const client = new HttpClient(env);
  const fetch: FetchLike = async (to, init = {}) => {
    // The two copies of undici do not know each other's `Headers`.
    const headers = Object.fromEntries(new Headers(init.headers));
    return (await client.fetch(new URL(to), { ...init, headers })) as unknown as Response;
  };
  let ending = '';
  const awaited = new AwaitedAnswers(server.type === 'sse', () => {
    ending = 'It broke off before it had answered.';
    void transport.close();
  });
  const options = { fetch: awaited.through(fetch), requestInit: { headers: server.headers } };
  const transport: SSEClientTransport | StreamableHTTPClientTransport =
    server.type === 'sse' ? new SSEClientTransport(url, options) : new StreamableHTTPClientTransport(url, options);
  awaited.watch(transport);
  async function close(): Promise<void> {
    if ('terminateSession' in transport)
      await atMost(
        GOODBYE_MS,
        transport.terminateSession().catch(() => {}),
      );
    await Promise.allSettled([transport.close(), client.close()]);
  }
  return { transport, lastWords: () => ending, close };
}
