/** Runs are asked for in one burst, case by case. This long is left for all of them to line up. */
const GATHER_MS = 100;

/** Lets a few runs go at once, every first attempt before any second, so that a bad minute spreads over all cases. */
export class Lane {
  readonly #waiting: { attempt: number; start(): void }[] = [];
  #free = 0;

  constructor(width: number) {
    setTimeout(() => this.#release(width), GATHER_MS);
  }

  async run<T>(attempt: number, work: () => Promise<T>): Promise<T> {
    await new Promise<void>((start) => {
      const before = this.#waiting.findLastIndex((each) => each.attempt <= attempt);
      this.#waiting.splice(before + 1, 0, { attempt, start });
      this.#release(0);
    });
    try {
      return await work();
    } finally {
      this.#release(1);
    }
  }

  #release(places: number): void {
    const admitted = this.#waiting.splice(0, this.#free + places);
    this.#free += places - admitted.length;
    for (const { start } of admitted) start();
  }
}
