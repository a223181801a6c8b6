import type { RunRecord } from '../../record/run-record.js';
import { type Block, type Line } from './blocks.js';
/** What decides how far the verdict can be trusted. Even the shortest report says it. */
export declare function warningsOf(record: RunRecord): Line[];
export declare function caveatsOf(record: RunRecord): Block[];
export declare function problemsOf(record: RunRecord): Block[];
export declare function selectionOf(record: RunRecord): Block[];
