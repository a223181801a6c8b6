import type { RunRecord } from '../record/run-record.js';
/** A run's folder may be a download, so a symlink in the file's place is replaced and never written through. */
export declare function replaceFile(file: string, pieces: Iterable<string>): Promise<void>;
/** `file` is in the run's folder. */
export declare function writeHtml(record: RunRecord, file: string): Promise<void>;
/** Writes `report.html`, `report.md` and `junit.xml` into the run's folder, which holds the trials' folders. */
export declare function writeReports(record: RunRecord, outputFolder: string): Promise<void>;
