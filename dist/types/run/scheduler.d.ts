import type { CaseFacts, TriedCase } from '../record/case-result.js';
import type { Policy } from '../record/run-record.js';
import type { Arm, Stage, Trial } from '../record/trial.js';
/** Runs one trial when there is room. It rejects only with an error that must end the run. */
export type RunTrial = (caseIndex: number, arm: Arm, stage: Stage, index: number) => Promise<Trial>;
type Slot = Pick<Trial, 'arm' | 'stage' | 'index'>;
/**
 * Runs every case's trials, all cases at once. Which trials a case gets depends only on its own facts, its own trials
 * and the policy, so shards and cached trials give the result of one fresh run.
 */
export declare function schedule(cases: CaseFacts[], policy: Policy, runTrial: RunTrial, signal?: AbortSignal): Promise<TriedCase[]>;
/** The trials that a case gets whatever their results. */
export declare function plannedSlots(facts: CaseFacts, policy: Pick<Policy, 'baseline'>): Slot[];
export {};
