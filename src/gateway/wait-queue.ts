/** Requests that wait for something to change. They wake in the order in which they came. */
export class WaitQueue {
  private readonly waiters = new Set<() => void>();

  /** Resolves at the next `wake`, on abort, or after `ms`. */
  next(signal: AbortSignal, ms?: number): Promise<void> {
    return new Promise((resolve) => {
      const wake = (): void => {
        clearTimeout(timer);
        this.waiters.delete(wake);
        signal.removeEventListener('abort', wake);
        resolve();
      };
      const timer = ms === undefined ? undefined : setTimeout(wake, ms);
      this.waiters.add(wake);
      signal.addEventListener('abort', wake);
    });
  }

  wake(): void {
    for (const waiter of this.waiters) waiter();
  }
}
