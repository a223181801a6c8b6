import type { CaseFacts, Standing } from '../record/case-result.js';
import type { Column } from '../record/run-record.js';
import type { Arm } from '../record/trial.js';
export declare const STANDING_WORDS: Record<Standing, string>;
export declare const ARM_WORDS: Record<Arm, string>;
export declare function whole(count: number): string;
export declare function outOf(passed: number, total: number): string;
/** Rounding never turns "nearly all" into 100% or "a few" into 0%. */
export declare function percent(rate: number | null): string;
export declare function dollars(cost: number | null): string;
export declare function duration(ms: number): string;
export declare function capital(text: string): string;
/** A case's skill, or its suite where it has none. */
export declare function ownerOf(facts: CaseFacts): string;
export declare function columnName(column: Column | undefined): string;
