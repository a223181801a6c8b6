import { TrialError } from '../record/trial.js';

/** Runs work that ends when its signal aborts. Past the time it rejects with `late`, and on abort with the reason. */
export async function withDeadline<T>(
  seconds: number,
  signal: AbortSignal,
  late: TrialError,
  work: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  signal.throwIfAborted();
  const controller = new AbortController();
  const abort = (): void => controller.abort(signal.reason);
  const timer = setTimeout(() => controller.abort(late), Math.min(seconds * 1000, 2 ** 31 - 1));
  signal.addEventListener('abort', abort);
  try {
    return await work(controller.signal);
  } catch (error) {
    controller.signal.throwIfAborted();
    throw error;
  } finally {
    clearTimeout(timer);
    signal.removeEventListener('abort', abort);
  }
}

/** Long enough for a local model, and under the 300 s after which Node's `fetch` gives up by itself. */
const ANSWER_SECONDS = 280;

export function awaitAnswer<T>(id: string, signal: AbortSignal, work: (signal: AbortSignal) => Promise<T>): Promise<T> {
  const late = new TrialError('model', `${id} did not answer within ${ANSWER_SECONDS} s.`);
  return withDeadline(ANSWER_SECONDS, signal, late, work);
}
