import { setTimeout as sleep } from 'node:timers/promises';
import { WaitQueue } from './wait-queue.js';

const RAISE_EVERY_MS = 2000;

/**
 * Limits the requests to one host. A rate limit pauses them all and halves how many may run at once;
 * every two successes make room for one more. So does time, so that one hung request cannot block the rest.
 */
export class Throttle {
  private running = 0;
  private concurrency = Infinity;
  private pausedUntil = 0;
  private readonly waiting = new WaitQueue();

  /** Waits for a turn, which `leave` gives back. Rejects on abort. */
  async enter(signal: AbortSignal): Promise<void> {
    for (;;) {
      signal.throwIfAborted();
      const pause = this.pausedUntil - performance.now();
      if (pause > 0) await sleep(Math.ceil(pause), undefined, { signal });
      else if (this.running + 1 > this.room()) await this.waiting.next(signal, RAISE_EVERY_MS);
      else break;
    }
    this.running++;
  }

  leave(): void {
    this.running--;
    this.waiting.wake();
  }

  slowDown(pauseMs: number): void {
    const now = performance.now();
    // Requests that were sent together are refused together, which is one signal and not many.
    if (now >= this.pausedUntil) this.concurrency = Math.max(1, Math.min(this.room(), this.running) / 2);
    this.pausedUntil = Math.max(this.pausedUntil, now + pauseMs);
  }

  speedUp(): void {
    this.concurrency += 0.5;
  }

  private room(): number {
    return this.concurrency + Math.floor(Math.max(0, performance.now() - this.pausedUntil) / RAISE_EVERY_MS);
  }
}
