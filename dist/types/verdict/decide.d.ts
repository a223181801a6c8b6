import type { TriedCase } from '../record/case-result.js';
import type { Column, RunRecord } from '../record/run-record.js';
/** A run before the gate has spoken. A decided record will do too: it is decided afresh. */
export type Draft = Omit<RunRecord, 'verdict' | 'reason' | 'columns' | 'cases'> & {
    columns: Column[];
    cases: TriedCase[];
};
/** Gives every case its standing, and each column and the run a verdict. It reads nothing but the draft. */
export declare function decide(draft: Draft): RunRecord;
