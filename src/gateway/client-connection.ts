import type { ServerResponse } from 'node:http';

/**
 * The connection on which one request came. An agent is often stopped at a tool call, but a stream reports its output
 * tokens only at its end. So if the client disconnects after a tool call, the reply is read for up to `drainMs` more.
 */
export class ClientConnection {
  /** Resolves once the request is over and counted. */
  readonly done: Promise<void>;
  sawToolCall = false;
  private readonly leaving = new AbortController();
  private readonly ending = new AbortController();
  private timer?: NodeJS.Timeout;
  private resolveDone?: () => void;

  constructor(
    readonly response: ServerResponse,
    private readonly drainMs: number,
  ) {
    this.done = new Promise((resolve) => {
      this.resolveDone = resolve;
    });
    response.on('close', () => {
      if (!response.writableEnded) this.leave();
    });
  }

  /** Aborts when the client has disconnected. */
  get gone(): AbortSignal {
    return this.leaving.signal;
  }

  /** Aborts when the gateway stops reading the reply too. */
  get signal(): AbortSignal {
    return this.ending.signal;
  }

  leave(): void {
    if (this.gone.aborted) return;
    this.leaving.abort();
    if (this.sawToolCall) this.timer = setTimeout(() => this.ending.abort(), this.drainMs);
    else this.ending.abort();
  }

  finish(): void {
    this.sawToolCall = false;
    clearTimeout(this.timer);
    this.resolveDone?.();
  }
}
