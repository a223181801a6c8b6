import type { TrialError } from './record/trial.js';
/** Runs work that ends when its signal aborts. Past the time it rejects with `late`, and on abort with the reason. */
export declare function withDeadline<T>(seconds: number, signal: AbortSignal, late: TrialError, work: (signal: AbortSignal) => Promise<T>): Promise<T>;
