import { setTimeout as sleep } from 'node:timers/promises';

/** An agent that has not reached its model by then is no longer waited for. */
const PATIENCE_MS = 30_000;

/**
 * Lets one trial ask the model first. A bad key then costs one request, and the vendor has cached the prompt's
 * prefix before the other trials fan out.
 */
export class Preflight {
  private passed: Promise<unknown> | undefined;
  private readonly over = new AbortController();

  constructor(skip: boolean) {
    if (skip) this.pass();
  }

  /** The first caller goes ahead, and the others wait for `pass`. */
  async wait(): Promise<void> {
    if (this.passed) await this.passed;
    else this.passed = sleep(PATIENCE_MS, undefined, { signal: this.over.signal }).catch(() => {});
  }

  pass(): void {
    this.over.abort();
  }
}
