import type { RunRecord } from './record/run-record.js';
import type { Ci, EvaluateOptions } from './request.js';
/**
 * Evaluates a repository's skills and resolves to the run record, whatever the verdict.
 * Rejects with `SetupError` on bad input or set-up, such as a suite that does not load or a bad key.
 */
export declare function evaluate(options?: EvaluateOptions): Promise<RunRecord>;
/** find → select → plan → run → grade → decide → record → report */
export declare function evaluateIn(ci: Ci, options: EvaluateOptions): Promise<RunRecord>;
