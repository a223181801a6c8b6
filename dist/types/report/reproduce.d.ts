import type { CaseResult } from '../record/case-result.js';
import type { RunRecord } from '../record/run-record.js';
/** The command that runs one case again, quoted for a POSIX shell. */
export declare function reproduceCommand(result: CaseResult, record: RunRecord): string;
