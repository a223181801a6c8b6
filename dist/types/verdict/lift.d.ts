import type { TriedCase } from '../record/case-result.js';
import { type Estimate } from './rates.js';
/** What a skill adds, over the planned trials that were graded both with it and without it. */
export interface Lift {
    pairs: number;
    /** The pass rate with the skill, and without it. */
    withSkill: number;
    withoutSkill: number;
    /** The first minus the second, from -1 to 1. */
    lift: Estimate;
    /** What a trial takes with the skill over one without, on average. Either may be negative. */
    extraTokens: number;
    extraMs: number;
    /** Checks that passed in every trial of both arms, and so prove nothing about the skill. */
    idleChecks: {
        suite: string;
        id: string;
        text: string;
    }[];
}
/** Null where no trial was graded on both arms. Pass the cases of one column, and usually of one skill. */
export declare function liftOf(cases: readonly TriedCase[]): Lift | null;
