import type { CaseFacts } from '../record/case-result.js';
import type { Trial } from '../record/trial.js';
export declare function counted(count: number, noun: string): string;
/** "a", "a and b", "a, b and c". */
export declare function joined(parts: readonly string[]): string;
/** The first few names, and how many more there are. */
export declare function someOf(names: readonly string[]): string;
export declare function caseNames(cases: readonly CaseFacts[]): string;
export declare function sentence(clause: string): string;
/** "2 of 3", "2 of 3 (1 errored)" or "6 timed out". Errors stay outside the count. */
export declare function passCount(trials: readonly Trial[]): string;
