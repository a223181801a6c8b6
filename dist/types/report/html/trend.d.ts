import type { RunRecord } from '../../record/run-record.js';
/** Each suite's pass rate and cost over the runs in the base's journal, oldest first. */
export declare function trendHtml({ history }: RunRecord): string;
