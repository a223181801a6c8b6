import type { FetchLike, Transport } from '@modelcontextprotocol/sdk/shared/transport.js';
import { childOf, parseJson } from '../../basics/json.js';
import { noticingInvalid } from './invalid-answer.js';

/** How often the SDK tries to resume a stream. */
const RESUME_TRIES = 2;

interface Awaited {
  /** The id of the last event on its present stream, by which that can be resumed. */
  token?: string;
  failedTries: number;
}

/** Notices when an answer over HTTP can no longer come. The SDK would wait for it without end. */
export class AwaitedAnswers {
  /** By the id of the request. */
  private readonly awaited = new Map<unknown, Awaited>();
  private transport: Transport | undefined;

  /** With `sharesStream`, all answers come on one stream, as under SSE. */
  constructor(
    private readonly sharesStream: boolean,
    private readonly onLost: () => void,
  ) {}

  /** Call it before a client takes the transport. */
  watch(transport: Transport): void {
    this.transport = transport;
    const send = transport.send.bind(transport);
    transport.onmessage = (message) => {
      if (!('method' in message)) this.awaited.delete(message.id);
    };
    transport.send = async (message, options) => {
      if (!('method' in message)) return send(message, options);
      if (message.method === 'notifications/cancelled') this.awaited.delete(message.params?.requestId);
      if (!('id' in message)) return send(message, options);
      const own: Awaited = { failedTries: 0 };
      this.awaited.set(message.id, own);
      const onresumptiontoken = (token: string): void => {
        own.token = token;
      };
      return send(message, { ...options, onresumptiontoken });
    };
  }

  /** Gives the `fetch` for that transport. */
  through(fetch: FetchLike): FetchLike {
    return async (to, init = {}) => {
      const token = new Headers(init.headers).get('last-event-id');
      const resumed = [...this.awaited].find(([, each]) => each.token === token);
      const response = await fetch(to, init).catch((error: unknown) => {
        if (resumed) this.notResumed(resumed[1]);
        throw error;
      });
      if (resumed && response.status >= 400) this.notResumed(resumed[1], response.status);
      const isStream = /^text\/event-stream/i.test(response.headers.get('content-type') ?? '');
      if (!response.ok || !response.body || !isStream) return response;
      if (resumed) Object.assign(resumed[1], { token: undefined, failedTries: 0 });
      const sent = typeof init.body === 'string' ? parseJson(init.body) : undefined;
      const id = resumed ? resumed[0] : childOf(sent, 'method') && childOf(sent, 'id');
      const { readable, writable } = noticingInvalid((error) => this.transport?.onmessage?.(error));
      // The SDK has yet to read the last events.
      const ended = (): void => void setImmediate(() => this.streamEnded(id, sent !== undefined));
      response.body.pipeTo(writable).then(ended, ended);
      return new Response(readable, { status: response.status, headers: [...response.headers] });
    };
  }

  private streamEnded(id: unknown, wasPosted: boolean): void {
    const own = this.awaited.get(id);
    if (this.sharesStream ? !wasPosted && this.awaited.size > 0 : own && own.token === undefined) this.onLost();
  }

  /** After a 405, the SDK does not try again. */
  private notResumed(own: Awaited, status?: number): void {
    if (++own.failedTries >= RESUME_TRIES || status === 405) this.onLost();
  }
}
