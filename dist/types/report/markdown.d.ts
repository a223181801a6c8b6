import type { RunRecord } from '../record/run-record.js';
/** Under the 1 MiB past which GitHub drops a whole step summary. */
export declare const SUMMARY_BYTES = 1000000;
export interface MarkdownOptions {
    /** In UTF-8. The marker and the verdict's heading are kept whatever it is. */
    maxBytes: number;
    /** The first line, as it is: an HTML comment by which the comment is found again. */
    marker?: string;
    /** Where the full report is. */
    reportUrl?: string;
}
/** The pull request comment and the step summary. Every string of the record is taken as a stranger's. */
export declare function renderMarkdown(record: RunRecord, { maxBytes, marker, reportUrl }: MarkdownOptions): string;
