import type { Settings } from '../options/schema.js';
import type { CaseResult } from '../record/case-result.js';
import type { Column, RunRecord } from '../record/run-record.js';
type SuiteFacts = RunRecord['suites'][number];
export type Annotations = Pick<Settings, 'journalModel' | 'journalNote'>;
export declare function shortHash(...parts: unknown[]): string;
/** The journal's line for one suite's `cases` in one column, or undefined where none of them had a new trial on the head. */
export declare function lineOf(run: RunRecord, suite: SuiteFacts, column: Column, cases: CaseResult[], annotations: Annotations): string | undefined;
export {};
