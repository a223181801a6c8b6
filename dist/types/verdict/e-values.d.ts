/** The e-value that decides one of `tests` tests of the same kind (Bonferroni). */
export declare function decisiveAt(tests: number): number;
/** Whether each arm succeeded, in one pair of trials. */
export interface Pair {
    base: boolean;
    head: boolean;
}
/**
 * Against "the head succeeds at least as often as the base": one e-value for each drop, and their mean is one too.
 * A pair's likelihood under a drop is divided by that under the drop's midpoint on both arms, a ratio whose expectation
 * is at most 1 at every common rate. `readings` are the same trials under each meaning of success, and share the stake.
 */
export declare function dropStakes(readings: readonly Pair[][]): number[];
/** Against "the case passes at least half of the time". */
export declare function failingEvidence(passed: number, failed: number): number;
/**
 * Against "no case got worse", from the `dropStakes` of independent cases, which multiply. Staking only a share on
 * each case keeps the unharmed ones from drowning the rest.
 */
export declare function pooledEvidence(cases: readonly number[][]): number;
