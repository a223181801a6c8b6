import type { Plan } from '../plan/plan.js';
import type { TriedCase } from '../record/case-result.js';
import type { Reporter } from '../record/events.js';
import type { Note, Policy, RunRecord } from '../record/run-record.js';
import type { RunContext } from './job.js';
import { type Sources } from './trial-runner.js';
/** What running a plan's trials came to. */
export interface Trials extends Pick<RunRecord, 'stopped' | 'sandbox' | 'usage'> {
    cases: TriedCase[];
    /** By column: what its requests named, and the skills that they listed with no description. */
    seen: {
        model?: string;
        effort?: string;
        undescribed: Set<string>;
    }[];
    notes: Note[];
}
/** Runs the plan, ends every process and removes every temporary folder. Throws `SetupError`. */
export declare function runTrials({ plan, policy, sources }: {
    plan: Plan;
    policy: Policy;
    sources: Sources;
}, given: RunContext, emit: Reporter): Promise<Trials>;
