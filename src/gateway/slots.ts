import { WaitQueue } from './wait-queue.js';

/** Lets a number of requests be at one server at once. The rest queue in the order in which they came. */
export class Slots {
  private taken = 0;
  private readonly queue = new WaitQueue();

  constructor(private readonly count: number) {}

  /** Waits for a slot, which `release` gives back. Rejects on abort. */
  async take(signal: AbortSignal): Promise<void> {
    while (!signal.aborted && this.taken >= this.count) await this.queue.next(signal);
    signal.throwIfAborted();
    this.taken++;
  }

  release(): void {
    this.taken--;
    this.queue.wake();
  }
}
