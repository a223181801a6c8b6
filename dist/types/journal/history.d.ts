import type { Settings } from '../options/schema.js';
import type { CaseFacts } from '../record/case-result.js';
import type { RunRecord } from '../record/run-record.js';
type Run = Pick<RunRecord, 'id' | 'base' | 'suites'> & {
    cases: CaseFacts[];
};
type History = NonNullable<RunRecord['history']>;
export interface HistoryOptions extends Partial<Pick<Settings, 'journal'>> {
    /** Where it is known, published runs of other branches are left out. */
    baseBranch?: string;
}
/** Earlier runs of the run's suites. It is for display only, so it is undefined where it cannot be read. */
export declare function readHistory(run: Run, root: string, options?: HistoryOptions): Promise<History | undefined>;
export {};
