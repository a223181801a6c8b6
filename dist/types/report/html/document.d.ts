import type { RunRecord } from '../../record/run-record.js';
/** `report.html` in pieces, so that a large run's is never in memory whole. */
export declare function renderHtml(record: RunRecord, runFolder: string): Generator<string>;
