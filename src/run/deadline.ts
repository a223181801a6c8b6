import { TrialError } from '../record/trial.js';

/** The longest delay that a timer takes. */
const MAX_DELAY_MS = 2 ** 31 - 1;
/** How long work has to wind down after an abort. Work that ignores its signal is abandoned then. */
const GRACE_MS = 2_500;

/** Runs `work` with a signal that aborts with the run's, or with a `timeout` error after `seconds`. */
export async function withDeadline<T>(
  run: AbortSignal,
  seconds: number,
  work: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  run.throwIfAborted();
  const trial = new AbortController();
  const { promise: abandoned, abandon } = abandonment();
  let grace: NodeJS.Timeout | undefined;
  const abort = (reason: unknown): void => {
    trial.abort(reason);
    grace ??= setTimeout(() => abandon(reason), GRACE_MS);
  };
  const follow = (): void => abort(run.reason);
  const late = (): void => abort(new TrialError('timeout', `No result within ${seconds} s.`));
  const timer = setTimeout(late, Math.min(seconds * 1000, MAX_DELAY_MS));
  run.addEventListener('abort', follow);
  try {
    return await Promise.race([work(trial.signal), abandoned]);
  } catch (error) {
    const isSetup = error instanceof Error && error.name === 'SetupError';
    throw trial.signal.aborted && !isSetup ? trial.signal.reason : error;
  } finally {
    clearTimeout(timer);
    clearTimeout(grace);
    run.removeEventListener('abort', follow);
  }
}

function abandonment(): { promise: Promise<never>; abandon(reason: unknown): void } {
  let abandon: (reason: unknown) => void = () => {};
  const promise = new Promise<never>((_, reject) => {
    abandon = reject;
  });
  return { promise, abandon };
}
