import type { TriedCase } from '../record/case-result.js';
import type { Arm, Outcome, Stage, Trial } from '../record/trial.js';
export type Tally = Record<Outcome, number> & {
    /** Passed or failed. */
    graded: number;
};
/** The last attempt at each trial of one arm and stage. An attempt that was retried is left out. */
export declare function finalTrials(tried: Pick<TriedCase, 'trials'>, arm: Arm, stage: Stage): Trial[];
/** The trials of two arms that have the same index. */
export declare function pairTrials(first: readonly Trial[], second: readonly Trial[]): [Trial, Trial][];
export declare function tally(results: readonly {
    outcome: Outcome;
}[]): Tally;
export declare function isGraded({ outcome }: {
    outcome: Outcome;
}): boolean;
export declare function timedOut(trial: Trial): boolean;
export declare function sum(values: readonly number[]): number;
export declare function mean(values: readonly number[]): number;
