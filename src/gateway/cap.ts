import type { Usage } from '../record/usage.js';
import { WaitQueue } from './wait-queue.js';

/** The next request is expected to cost as much as the costliest recent one, which shrinks by this with each. */
const DECAY = 0.95;

/** The part of a cap that is set aside for one request in flight. */
export interface Reservation {
  spend(usage: Usage): void;
  /** A request that was answered and never counted is charged its estimate. */
  release(uncounted: boolean): void;
}

/**
 * A limit on dollars or tokens. A request starts only if those in flight, at their likely cost, leave room for it;
 * otherwise it waits for them. So however many workers there are, the limit is exceeded by one request at most,
 * as long as requests cost what the earlier ones did.
 */
export class Cap {
  private spent = 0;
  private recentMax = 0;
  private readonly inFlight = new Set<{ estimate: number; spent: number }>();
  private readonly waiting = new WaitQueue();

  constructor(
    private readonly limit: number,
    private readonly measure: (usage: Usage) => number,
    /** What to say when it is reached. */
    readonly message: string,
  ) {}

  get reached(): boolean {
    return this.spent >= this.limit;
  }

  /** Whether one more request like the recent ones would exceed it, with none in flight that could come out cheaper. */
  private get exhausted(): boolean {
    return this.reached || (this.inFlight.size === 0 && this.spent + this.recentMax > this.limit);
  }

  charge(usage: Usage): void {
    this.spent += this.measure(usage);
  }

  /** Undefined once the limit is reached or, if `strict`, would be exceeded. Rejects on abort. */
  async reserve(likely: Usage, strict: boolean, signal: AbortSignal): Promise<Reservation | undefined> {
    const estimate = this.measure(likely);
    while (
      !this.reached &&
      this.inFlight.size > 0 &&
      this.committed() + Math.max(estimate, this.recentMax) > this.limit
    ) {
      signal.throwIfAborted();
      await this.waiting.next(signal);
    }
    if (strict ? this.exhausted : this.reached) return undefined;
    const request = { estimate, spent: 0 };
    this.inFlight.add(request);
    return {
      spend: (usage) => {
        request.spent += this.measure(usage);
        this.charge(usage);
      },
      release: (uncounted) => {
        if (uncounted) this.charge(likely);
        this.recentMax = Math.max(request.spent, this.recentMax * DECAY);
        this.inFlight.delete(request);
        this.waiting.wake();
      },
    };
  }

  private committed(): number {
    let total = this.spent;
    for (const { estimate, spent } of this.inFlight) total += Math.max(estimate, this.recentMax, spent) - spent;
    return total;
  }
}
