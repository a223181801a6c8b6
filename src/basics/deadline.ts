import { SetupError } from './problem.js';

/** The longest delay that a timer takes. */
const MAX_DELAY_MS = 2 ** 31 - 1;
/** How long work has to wind down after an abort. Work that ignores its signal is abandoned then. */
const GRACE_MS = 2_500;

/** The most waiting that one deadline leaves out, so that a model that never finishes still ends its trial. */
const MAX_EXCUSED_MS = 3_600_000;
const LEAST_EXTENSION_MS = 250;

/** Adds up the time during which at least one request was waiting for a self-hosted server. */
export class ServerTime {
  private waiting = 0;
  private since = 0;
  private total = 0;

  readonly onWait = (waiting: boolean): void => {
    this.total = this.elapsedMs();
    this.since = performance.now();
    this.waiting += waiting ? 1 : -1;
  };

  elapsedMs(): number {
    return this.total + (this.waiting > 0 ? performance.now() - this.since : 0);
  }
}

type Excused = Pick<ServerTime, 'elapsedMs'>;

/** Calls `expire` once the seconds have passed, not counting `excused` time. Returns a function that cancels it. */
export function startTimer(seconds: number, expire: () => void, excused?: Excused): () => void {
  const [started, excusedBefore] = [performance.now(), excused?.elapsedMs() ?? 0];
  const check = (): void => {
    const extra = excused ? Math.min(excused.elapsedMs() - excusedBefore, MAX_EXCUSED_MS) : 0;
    const left = started + seconds * 1000 + extra - performance.now();
    if (extra > 0 && left > 0) timer = setTimeout(check, Math.max(left, LEAST_EXTENSION_MS));
    else expire();
  };
  let timer = setTimeout(check, Math.min(seconds * 1000, MAX_DELAY_MS));
  return () => clearTimeout(timer);
}

/**
 * Runs work that ends when its signal aborts. Past the time it rejects with `late`, and on abort with the reason.
 * `excused` time does not count.
 */
export async function withDeadline<T>(
  seconds: number,
  signal: AbortSignal,
  late: Error,
  work: (signal: AbortSignal) => Promise<T>,
  excused?: Excused,
): Promise<T> {
  signal.throwIfAborted();
  const own = new AbortController();
  const follow = (): void => own.abort(signal.reason);
  const cancel = startTimer(seconds, () => own.abort(late), excused);
  let grace: NodeJS.Timeout | undefined;
  const abandoned = new Promise<never>((_, reject) => {
    own.signal.addEventListener('abort', () => {
      cancel();
      grace = setTimeout(() => reject(own.signal.reason), GRACE_MS);
    });
  });
  signal.addEventListener('abort', follow);
  try {
    return await Promise.race([work(own.signal), abandoned]);
  } catch (error) {
    throw own.signal.aborted && !(error instanceof SetupError) ? own.signal.reason : error;
  } finally {
    cancel();
    clearTimeout(grace);
    signal.removeEventListener('abort', follow);
  }
}
