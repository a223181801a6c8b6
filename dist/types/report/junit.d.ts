import type { RunRecord } from '../record/run-record.js';
export declare function renderJUnit(record: RunRecord): string;
