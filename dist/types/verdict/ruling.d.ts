import type { CaseResult } from '../record/case-result.js';
import type { Policy, Verdict } from '../record/run-record.js';
import type { Findings } from './findings.js';
/** A verdict and its reason, as a clause that starts in lower case and has no full stop. */
export interface Ruling {
    verdict: Verdict;
    clause: string;
}
/** The verdict of one column. `whole` is false for a shard, whose cases may all be ungraded in a run that is fine. */
export declare function rule(cases: CaseResult[], findings: Findings, policy: Policy, whole: boolean): Ruling;
