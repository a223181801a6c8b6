import type { Settings } from '../options/schema.js';
import type { RunRecord } from '../record/run-record.js';
/** Journals a decided run and writes its record and reports. A file that cannot be written changes no verdict. */
export declare function conclude(decided: RunRecord, settings: Settings, output: string, warn: (text: string) => void): Promise<RunRecord>;
