import type { TriedCase } from '../record/case-result.js';
import type { Trial } from '../record/trial.js';
import { type Rate } from './rates.js';
type Result = NonNullable<Trial['routing']>['result'];
/** How many trials that expected one skill got another. Null is no skill. */
export interface Confusion {
    expected: string | null;
    fired: string | null;
    count: number;
}
export interface RoutingScores {
    /** Null where no trial was graded. */
    accuracy: Rate | null;
    results: Record<Result, number>;
    /** Trials outside every rate. */
    errored: number;
    /** By name. Precision is null for a skill that never fired, and recall for one that was never expected. */
    skills: {
        skill: string;
        precision: Rate | null;
        recall: Rate | null;
    }[];
    /** The cells of the confusion matrix that are not 0, largest first. */
    confusion: Confusion[];
    /** Of those, the cells where one skill took another's prompts. */
    steals: {
        expected: string;
        fired: string;
        count: number;
    }[];
}
/** From the head's planned trials of the routing cases that are not implied. Pass the cases of one column. */
export declare function routingOf(cases: readonly TriedCase[]): RoutingScores;
export {};
