import type { TriedCase } from '../record/case-result.js';
import type { Arm } from '../record/trial.js';
/** The normal quantile of a two-sided 95% interval. */
export declare const Z_95 = 1.959964;
/** A value with its 95% interval. */
export interface Estimate {
    value: number;
    low: number;
    high: number;
}
/** `count` of `total`, with its Wilson interval. */
export interface Rate extends Estimate {
    count: number;
    total: number;
}
export interface Rates {
    /** Passed trials among the graded. Null where none was graded. */
    passRate: Rate | null;
    /** Trials outside every rate: still errored after their retries, or ungraded. */
    errored: number;
    ungraded: number;
    /** Null where no case has more than one graded trial. `cases` counts those with at least `k`. */
    repeated: {
        k: number;
        cases: number;
        passAtK: Estimate;
        passHatK: Estimate;
    } | null;
}
/** Null where `total` is 0. */
export declare function rateOf(count: number, total: number): Rate | null;
/** The unbiased estimate of the chance that `k` trials all pass: C(passed, k) / C(graded, k). */
export declare function passHatK(passed: number, graded: number, k: number): number;
/** The unbiased estimate of the chance that at least one of `k` trials passes. */
export declare function passAtK(passed: number, graded: number, k: number): number;
/** From planned trials alone. Implied routing cases are left out, since nobody wrote down that they should pass. */
export declare function ratesOf(cases: readonly TriedCase[], arm?: Arm): Rates;
