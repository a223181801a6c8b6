import { SetupError } from './problem.js';
import type { TrialError } from './record/trial.js';

/** The longest delay that a timer takes. */
const MAX_DELAY_MS = 2 ** 31 - 1;
/** How long work has to wind down after an abort. Work that ignores its signal is abandoned then. */
const GRACE_MS = 2_500;

/** Runs work that ends when its signal aborts. Past the time it rejects with `late`, and on abort with the reason. */
export async function withDeadline<T>(
  seconds: number,
  signal: AbortSignal,
  late: TrialError,
  work: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  signal.throwIfAborted();
  const own = new AbortController();
  const follow = (): void => own.abort(signal.reason);
  let timer = setTimeout(() => own.abort(late), Math.min(seconds * 1000, MAX_DELAY_MS));
  const abandoned = new Promise<never>((_, reject) => {
    own.signal.addEventListener('abort', () => {
      clearTimeout(timer);
      timer = setTimeout(() => reject(own.signal.reason), GRACE_MS);
    });
  });
  signal.addEventListener('abort', follow);
  try {
    return await Promise.race([work(own.signal), abandoned]);
  } catch (error) {
    throw own.signal.aborted && !(error instanceof SetupError) ? own.signal.reason : error;
  } finally {
    clearTimeout(timer);
    signal.removeEventListener('abort', follow);
  }
}
