import type { Grades, Grading } from '../../grade/evidence.js';
import { type Trial, TrialError } from '../../record/trial.js';
import type { Case } from '../../suites/case.js';
import type { HookedTrial } from '../hooks/hooks.js';
import type { Job, RunContext } from '../job.js';
import type { Preflight } from '../preflight.js';
import type { Resources } from '../resources.js';
import type { TrialWorkspace } from '../staging/trial-workspace.js';
/** What a conversation has graded by the time that it ends. */
export interface Talk extends Grades {
    conversation?: Trial['conversation'];
    error?: TrialError;
}
/** A behavior trial whose workspace is staged. */
export interface StagedTrial {
    job: Job;
    /** With its hooks' values filled in. */
    case: Case;
    workspace: TrialWorkspace;
    grading: Grading;
    hooked?: HookedTrial;
}
/** Lets the agent do the case in a process of its own, which has ended when this settles. */
export declare function perform(trial: StagedTrial, preflight: Preflight, context: RunContext, resources: Resources): Promise<Talk | undefined>;
