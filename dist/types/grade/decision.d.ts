import type { CheckResult } from '../record/trial.js';
/** What became of one check. */
export type Decision = Omit<CheckResult, 'kind' | 'text'>;
/** A sentence for the judge: something that must hold, must not have happened, or is scored from 1 to 5. */
export interface Claim {
    form: 'required' | 'forbidden' | 'score';
    text: string;
}
/** One vote on one claim. Unless it is a score, `value` says whether the trial passes. */
export interface Finding {
    value: boolean | number;
    reason: string;
    evidence: string;
}
/** The votes on one claim. There are fewer than were `asked` for where the judge failed, for the reason in `fault`. */
export interface Ballot {
    asked: number;
    findings: Finding[];
    fault?: string;
}
/** A check that waits for the judge, so that one request can serve all of a trial's checks. */
export interface Referral {
    claims: Claim[];
    settle(ballotOf: (claim: Claim) => Ballot): Decision;
}
/** A value as a reason shows it: on one line, and short. */
export declare function quote(value: unknown): string;
export declare function decided(passed: boolean, reason?: string): Decision;
/** A pass needs more than half of the votes that were asked for. It is errored if the missing votes could tip it. */
export declare function tally(ballot: Ballot, passes?: (value: Finding['value']) => boolean): Decision;
