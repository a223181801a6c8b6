/** Requests that wait for something to change. They wake in the order in which they came. */
export class Waiting {
  private readonly sleepers = new Set<() => void>();

  /** Resolves at the next `wake`, or on abort. */
  next(signal: AbortSignal): Promise<void> {
    return new Promise((resolve) => {
      const wake = (): void => {
        this.sleepers.delete(wake);
        signal.removeEventListener('abort', wake);
        resolve();
      };
      this.sleepers.add(wake);
      signal.addEventListener('abort', wake);
    });
  }

  wake(): void {
    for (const sleeper of this.sleepers) sleeper();
  }
}
