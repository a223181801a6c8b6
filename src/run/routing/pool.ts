import { availableParallelism } from 'node:os';

/** A trial that takes longer than this is waiting on the model, not on our processor. */
const SLOW_MS = 300;

export interface Worker {
  close(): Promise<void>;
}

interface Waiter<W> {
  key: string;
  start(): Promise<W>;
  resolve(worker: W): void;
  reject(error: unknown): void;
}

/**
 * Long-lived agent processes, each set up for one `key`. Starting one costs as much as five trials with an instant
 * model, so the pool grows past the number of processors only while trials spend their time waiting.
 */
export class Pool<W extends Worker> {
  private readonly waiting: Waiter<W>[] = [];
  private readonly idle: { key: string; worker: W }[] = [];
  private readonly busySince = new Map<W, number>();
  private readonly starting = new Set<Promise<void>>();
  private readonly closing = new Set<Promise<void>>();
  private lastWasSlow = false;
  private timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly limit: number,
    private readonly processors = availableParallelism(),
  ) {}

  /** `work` gets a worker for `key`. One whose work failed is closed, since its state is unknown. */
  async use<T>(
    key: string,
    start: () => Promise<W>,
    work: (worker: W) => Promise<T>,
    reusable: (worker: W) => boolean,
  ): Promise<T> {
    const worker = await new Promise<W>((resolve, reject) => {
      this.waiting.push({ key, start, resolve, reject });
      this.dispatch();
    });
    let keep = false;
    try {
      const result = await work(worker);
      keep = reusable(worker);
      return result;
    } finally {
      this.lastWasSlow = Date.now() - (this.busySince.get(worker) ?? 0) > SLOW_MS;
      this.busySince.delete(worker);
      if (keep) this.idle.push({ key, worker });
      else this.retire(worker);
      this.dispatch();
    }
  }

  async close(): Promise<void> {
    clearTimeout(this.timer);
    await Promise.all(this.starting);
    for (const { worker } of this.idle.splice(0)) this.retire(worker);
    await Promise.all(this.closing);
  }

  private dispatch(): void {
    for (const waiter of [...this.waiting]) {
      const match = this.idle.findIndex(({ key }) => key === waiter.key);
      if (match < 0 && !this.mayStart()) continue;
      this.waiting.splice(this.waiting.indexOf(waiter), 1);
      const free = match < 0 ? undefined : this.idle.splice(match, 1)[0];
      if (free) this.hand(waiter, free.worker);
      else this.start(waiter);
    }
    clearTimeout(this.timer);
    if (this.waiting.length > 0) this.timer = setTimeout(() => this.dispatch(), SLOW_MS / 3);
  }

  private mayStart(): boolean {
    const active = this.busySince.size + this.starting.size;
    if (active >= this.limit || this.starting.size >= this.processors) return false;
    const slow = (since: number): boolean => Date.now() - since > SLOW_MS;
    return active < this.processors || this.lastWasSlow || [...this.busySince.values()].some(slow);
  }

  private start(waiter: Waiter<W>): void {
    const full = this.busySince.size + this.starting.size + this.idle.length >= this.limit;
    const oldest = full ? this.idle.shift() : undefined;
    if (oldest) this.retire(oldest.worker);
    const started: Promise<void> = waiter
      .start()
      .then((worker) => this.hand(waiter, worker), waiter.reject)
      .finally(() => {
        this.starting.delete(started);
        this.dispatch();
      });
    this.starting.add(started);
  }

  private hand(waiter: Waiter<W>, worker: W): void {
    this.busySince.set(worker, Date.now());
    waiter.resolve(worker);
  }

  private retire(worker: W): void {
    const closed: Promise<void> = worker.close().finally(() => this.closing.delete(closed));
    this.closing.add(closed);
  }
}
