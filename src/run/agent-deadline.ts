import { type ServerTime, withDeadline } from '../basics/deadline.js';
import { TrialError } from '../record/trial.js';
import type { TrialLog } from './trial-log.js';

/** The share of a limit that is made up for. A trial that has lost more ends when its time does. */
const MOST_LOST = 1 / 4;
const CHECK_EVERY_MS = 250;

interface AgentDeadline {
  seconds: number;
  signal: AbortSignal;
  late: TrialError;
  log: TrialLog;
  /** Present for a self-hosted model, for which no wait counts at all. */
  serverTime?: ServerTime;
}

/**
 * Rejects with `late` only if the agent had all of its time and its model failed no request for good. Where the model
 * is why the time ran out, the error is of kind `model`, which is never held against a change.
 */
export async function withAgentDeadline<T>(
  { seconds, signal, late, log, serverTime }: AgentDeadline,
  work: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  const [since, limitMs] = [performance.now(), seconds * 1000];
  const outage = new AbortController();
  const watch = setInterval(() => {
    if (serverTime || performance.now() - since < limitMs) return;
    const lostMs = log.delays.lostMs(limitMs, { since });
    if (lostMs <= limitMs * MOST_LOST) return;
    const why = `${(lostMs / 1000).toFixed(1)} s went on waiting for a model that was failing or silent`;
    outage.abort(new TrialError('model', `${late.message} ${why}. Run it again when the model's service is back.`));
  }, CHECK_EVERY_MS);
  const excused = serverTime ?? { elapsedMs: () => log.delays.lostMs(limitMs, { since, pending: true }) };
  try {
    return await withDeadline(seconds, AbortSignal.any([signal, outage.signal]), late, work, excused);
  } catch (error) {
    throw error === late ? (log.modelError ?? late) : error;
  } finally {
    clearInterval(watch);
  }
}
