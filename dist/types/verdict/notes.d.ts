import type { CaseResult } from '../record/case-result.js';
import type { Note, Policy } from '../record/run-record.js';
import type { Findings } from './findings.js';
export declare function notesOn(cases: CaseResult[], findings: Findings, policy: Policy): Note[];
/** Whether `notesOn` wrote it, so that deciding a record again replaces it. */
export declare function isGateNote({ code }: Note): boolean;
