import type { RunRecord } from '../../record/run-record.js';
/**
 * The page's data, a piece at a time: the grid's rows as one document, then each case's details on a line of its own,
 * which the page parses only when that case is opened. The cases that need a reader come first.
 */
export declare function dataHtml(record: RunRecord, runFolder: string): Generator<string>;
