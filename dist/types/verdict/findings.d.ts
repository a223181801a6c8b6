import type { CaseResult } from '../record/case-result.js';
import type { RunRecord } from '../record/run-record.js';
/** What only the cases of a whole column can show. A shard, or a run that stopped early, has none of it. */
export interface Findings {
    /** The cases that were compared with the base, and of those the ones that lean worse, worst first. */
    broadDrop?: {
        compared: CaseResult[];
        worse: CaseResult[];
    };
    lowAccuracy?: {
        count: number;
        total: number;
        floor: number;
    };
    /** No skill fired, on either arm, in any case that expects one. */
    nothingFired?: {
        cases: CaseResult[];
    };
    /** The names of changed skills none of whose selected cases could be graded. */
    ungradedSkills?: string[];
}
type Run = Pick<RunRecord, 'policy' | 'skills' | 'estimate'>;
export declare function findingsOf(cases: CaseResult[], run: Run): Findings;
export {};
