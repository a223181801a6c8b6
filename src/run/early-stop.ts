import { setMaxListeners } from 'node:events';
import { SetupError } from '../basics/problem.js';
import type { Halt } from '../gateway/gateway.js';
import type { RunRecord } from '../record/run-record.js';
import { TrialError } from '../record/trial.js';

/** Stops a run before it is done, and remembers why. The first cause stands. */
export class EarlyStop {
  private readonly controller = new AbortController();
  /** Its reason is a `TrialError` of kind `stopped`. */
  readonly signal = this.controller.signal;
  stopped: RunRecord['stopped'];
  error: unknown;

  constructor() {
    setMaxListeners(0, this.signal);
  }

  stop(stopped: NonNullable<RunRecord['stopped']>): void {
    if (this.signal.aborted) return;
    this.stopped = stopped;
    this.controller.abort(new TrialError('stopped', stopped.message));
  }

  fail(error: unknown): void {
    if (this.signal.aborted) return;
    this.error = error;
    if (error instanceof SetupError) this.stopped = { cause: 'interrupted', fault: 'set-up', message: error.message };
    this.controller.abort(new TrialError('stopped', 'The run could not go on.'));
  }

  halt(halt: Halt): void {
    if (halt.cause === 'setup') this.fail(halt.error);
    else if (halt.cause === 'budget') this.stop({ cause: 'budget', message: halt.message });
    else this.stop({ cause: 'interrupted', fault: halt.cause, message: halt.message });
  }
}
