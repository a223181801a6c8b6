import type { RunRecord } from '../../record/run-record.js';
/** The routing confusion matrix of each column, shaded by each cell's share of its row. */
export declare function heatMapsHtml(record: RunRecord): string;
