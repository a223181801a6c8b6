import type { RunRecord } from '../../record/run-record.js';
import { type Block, type Line } from './blocks.js';
/** All that a report says, in the parts that its renderers order and leave out. */
export interface Outline {
    title: Line;
    /** The reason, and what limits it. No report leaves this out. */
    verdict: Block[];
    caveats: Block[];
    figures: Block[];
    failures: Block[];
    details: Block[];
    problems: Block[];
    passes: Block[];
    selection: Block[];
    /** Cost, time and model. */
    closing: Line;
}
/** The verdict as bare lines, for a format that has no layout. */
export declare function verdictLines(record: RunRecord): Line[];
export declare function outlineOf(record: RunRecord): Outline;
