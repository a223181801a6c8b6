/** Lets a number of requests be at one server at once. The rest queue in the order in which they came. */
export class Slots {
  private taken = 0;
  private readonly queue = new Set<() => void>();

  constructor(private readonly count: number) {}

  /** Waits for a slot, which `release` gives back. Rejects on abort. */
  async take(signal: AbortSignal): Promise<void> {
    signal.throwIfAborted();
    if (this.taken < this.count) return void this.taken++;
    await new Promise<void>((resolve, reject) => {
      const leave = (): void => {
        this.queue.delete(start);
        reject(signal.reason);
      };
      const start = (): void => {
        this.queue.delete(start);
        signal.removeEventListener('abort', leave);
        resolve();
      };
      this.queue.add(start);
      signal.addEventListener('abort', leave, { once: true });
    });
  }

  release(): void {
    const [next] = this.queue;
    if (next) next();
    else this.taken--;
  }
}
