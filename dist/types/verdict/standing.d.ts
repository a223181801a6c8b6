import type { CaseResult, TriedCase } from '../record/case-result.js';
import type { Policy, RunRecord } from '../record/run-record.js';
/** What the gate makes of one case. It reads no other case. `history` can turn `passing` into `fixed`, and no more. */
export declare function judgeCase(tried: TriedCase, policy: Policy, history: RunRecord['history']): CaseResult;
