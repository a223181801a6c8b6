import type { CaseFacts, CaseResult } from '../../record/case-result.js';
import type { RunRecord } from '../../record/run-record.js';
import type { Trial } from '../../record/trial.js';
import { type Line } from './blocks.js';
/** Planned and follow-up, without the attempts that were retried. */
export declare function headTrials(result: CaseResult): Trial[];
export declare function expectedRouting({ trigger }: CaseFacts): Line;
export declare function observedRouting(routing: Trial['routing']): Line;
export declare function errorOf(trial: Trial): string | undefined;
/** Why one trial did not pass, in a line. */
export declare function whyNotPassed(trial: Trial): Line;
/** What was expected of a case and what happened, with each distinct failure of its trials once. */
export declare function findingsOf(result: CaseResult, record: RunRecord): Line[];
/** The same as plain text, with its grounds and its command. */
export declare function explainCase(result: CaseResult, record: RunRecord): string;
/** The gate's evidence as a sentence. */
export declare function groundsOf({ evidence }: CaseResult): string;
