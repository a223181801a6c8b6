import type { RunRecord } from '../../record/run-record.js';
import { type Block } from './blocks.js';
/** The tables and rates. Columns are never pooled: each has its own. */
export declare function figuresOf(record: RunRecord): Block[];
export declare function routingDetailsOf(record: RunRecord): Block[];
