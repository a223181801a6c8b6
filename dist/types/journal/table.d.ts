import { type JournalRecord } from './record.js';
/** Records with equal keys share a row. */
export declare function rowKey({ date, ref, branch, model, cli }: JournalRecord): string;
/** The body of the history table, newest first. */
export declare function renderRows(records: JournalRecord[]): string[];
