import type { Settings } from '../options/schema.js';
import type { CaseFacts } from '../record/case-result.js';
import type { RunRecord } from '../record/run-record.js';
import type { Trial } from '../record/trial.js';
import type { Findings } from './findings.js';
/** Where a trial's files go, relative to the run's folder. The hash keeps apart the cases whose slugs are equal. */
export declare function trialFolder(facts: CaseFacts, trial: Pick<Trial, 'arm' | 'stage' | 'index'>, retry: number): string;
/** Makes the run's folder before anything is spent, so that a bad `--output` costs nothing. */
export declare function makeOutput(settings: Settings, { startedAt, id }: Pick<RunRecord, 'startedAt' | 'id'>): Promise<string>;
export declare function keepTrial(folder: string, trial: Trial, findings: Findings): Promise<void>;
export declare function writeRecord(output: string, record: RunRecord): Promise<void>;
