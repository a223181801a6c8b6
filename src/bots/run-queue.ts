/** All runs are queued at about the same time. The queue waits this long before it starts any, so it can order them. */
const GATHER_MS = 100;

/** Runs of one name, of which no more than `most` may go at once. */
interface RunLimit {
  name: string;
  most: number;
}

interface BotAttempt extends RunLimit {
  attempt: number;
  start(): void;
}

/** Limits how many runs go at once. First attempts go before second ones, which spreads an outage over the cases. */
export class RunQueue {
  readonly #waiting: BotAttempt[] = [];
  readonly #running: string[] = [];
  #width = 0;

  constructor(width: number) {
    setTimeout(() => {
      this.#width = width;
      this.#admit();
    }, GATHER_MS);
  }

  async run<T>(attempt: number, share: RunLimit, work: () => Promise<T>): Promise<T> {
    await new Promise<void>((start) => {
      const before = this.#waiting.findLastIndex((each) => each.attempt <= attempt);
      this.#waiting.splice(before + 1, 0, { ...share, attempt, start });
      this.#admit();
    });
    try {
      return await work();
    } finally {
      this.#running.splice(this.#running.indexOf(share.name), 1);
      this.#admit();
    }
  }

  #admit(): void {
    const hasRoom = ({ name, most }: RunLimit): boolean => this.#running.filter((each) => each === name).length < most;
    while (this.#running.length < this.#width) {
      const run = this.#waiting.find(hasRoom);
      if (!run) return;
      this.#waiting.splice(this.#waiting.indexOf(run), 1);
      this.#running.push(run.name);
      run.start();
    }
  }
}
