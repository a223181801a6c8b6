import type { RunRecord } from '../record/run-record.js';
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
