import type { RunRecord } from '../record/run-record.js';
import type { Ci } from '../request.js';
import type { Draft } from '../verdict/decide.js';
import type { Preparation } from './prepare/prepare.js';
import type { Trials } from './run-trials.js';
export type Beginning = Pick<RunRecord, 'id' | 'startedAt' | 'revision' | 'pullRequest' | 'runUrl'>;
/** What has to be noted before the first trial. */
export declare function begin(root: string, startedAt: Date, { head, pullRequest, runUrl }: Ci): Promise<Beginning>;
/** The run's record, up to what the gate decides. */
export declare function draftOf(beginning: Beginning, preparation: Preparation, trials: Trials): Draft;
