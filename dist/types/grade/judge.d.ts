import type { Model } from '../models/model.js';
import { TrialError } from '../record/trial.js';
import { type Usage } from '../record/usage.js';
import { type Ballot, type Claim } from './decision.js';
import type { Evidence, Grading } from './evidence.js';
export interface Hearing {
    ballotOf(claim: Claim): Ballot;
    usage: Usage;
    /** The evidence was too long to be shown whole. */
    shortened: boolean;
}
/** The judge's own failure costs the judged checks. The end of the run, or of its budget, is the whole trial's. */
export declare function isLocalFault(error: unknown, signal: AbortSignal): error is TrialError;
/** Puts all of a trial's claims to the judge, in one request for each vote. */
export declare function hear(judge: Model, claims: Claim[], evidence: Evidence, grading: Grading): Promise<Hearing>;
