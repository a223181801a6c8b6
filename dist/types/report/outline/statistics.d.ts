import type { CaseResult } from '../../record/case-result.js';
import type { RunRecord } from '../../record/run-record.js';
import { type Block } from './blocks.js';
/** One column's accuracy and who took whose prompts. */
export declare function routingSummary(cases: CaseResult[], estimate: boolean): Block[];
export declare function precisionAndRecall(cases: CaseResult[]): Block[];
export declare function repeatedTrials(cases: CaseResult[]): Block[];
/** A sweep asks how often each case passes, and not whether it does. */
export declare function ratePerCase(cases: CaseResult[]): Block[];
export declare function lift(cases: CaseResult[]): Block[];
export declare function judgeDisagreement(record: RunRecord): Block[];
