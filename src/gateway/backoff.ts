import type { TimeLimits } from './time-limits.js';

const LONGEST_WAIT_MS = 20_000;
/** A model that nobody has asked for this long may have recovered unseen. */
const FORGET_MS = 60_000;

/** How long to wait after so many failures in a row. */
export function backoffMs(failures: number, { firstWaitMs }: TimeLimits): number {
  return Math.min(LONGEST_WAIT_MS, firstWaitMs * 2 ** (failures - 1)) * (0.75 + Math.random() / 2);
}

/** The rate limits that one model has given to all workers since it last answered any. */
export class RateLimits {
  private since = 0;
  private until = -Infinity;
  private rounds = 0;

  constructor(private readonly timeLimits: TimeLimits) {}

  /** Takes one more. Gives the pause for all workers, and how long the model will have been limited at its end. */
  add(askedMs = 0): { pauseMs: number; lastedMs: number } {
    const now = performance.now();
    if (now > this.until + FORGET_MS) {
      this.since = now;
      this.rounds = 0;
    }
    // Requests that were sent together are refused together, which is one round.
    const pauseMs = Math.max(askedMs, now >= this.until ? backoffMs(++this.rounds, this.timeLimits) : this.until - now);
    this.until = now + pauseMs;
    return { pauseMs, lastedMs: this.until - this.since };
  }
}
