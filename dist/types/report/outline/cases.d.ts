import type { CaseResult } from '../../record/case-result.js';
import type { RunRecord } from '../../record/run-record.js';
import { type Block, type Line, type Tone } from './blocks.js';
export declare function isPassing(result: CaseResult): boolean;
export declare function isFailing(result: CaseResult): boolean;
export declare function toneOf(result: CaseResult): Tone;
export declare function caseName(result: CaseResult, record: RunRecord): Line;
export declare function whyErrored(result: CaseResult): string;
/** It errored only because the run stopped first, which says nothing about the case. */
export declare function neverFinished(result: CaseResult, { stopped }: RunRecord): boolean;
/** What blocks comes first. What does not is folded away, unless it is all there is to explain the result. */
export declare function failuresOf(record: RunRecord): Block[];
/** Every case and every check that nothing could decide, by reason. */
export declare function ungradedOf(record: RunRecord): Block[];
export declare function passesOf(record: RunRecord): Block[];
