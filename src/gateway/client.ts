import type { ServerResponse } from 'node:http';

/**
 * The sender of one request. An agent is often stopped at a tool call, and a stream counts its output tokens only after
 * that. So a reply that has come to a tool call is read on for a moment when its client has gone, and any other ends.
 */
export class Client {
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

  /** Aborts when the client takes no more of the reply. */
  get gone(): AbortSignal {
    return this.leaving.signal;
  }

  /** Aborts when the gateway takes no more of it either. */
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
