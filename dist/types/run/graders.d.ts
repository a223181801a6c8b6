import type { Grading } from '../grade/evidence.js';
import type { Model } from '../models/model.js';
import type { PlannedColumn } from '../plan/plan.js';
import type { Sandbox } from '../sandbox/sandbox.js';
import type { HookedTrial } from './hooks/hooks.js';
import type { RunContext } from './job.js';
import type { Resources } from './resources.js';
/** Gives checks their judge and their shell. */
export declare class Graders {
    private readonly context;
    private readonly resources;
    private readonly judges;
    constructor(context: RunContext, resources: Resources);
    /** Rejects with `SetupError` if the judge has no key. */
    judgeOf(column: PlannedColumn): Promise<Model | undefined>;
    gradingIn(workspace: string, judge: Model | undefined, hooked?: HookedTrial): Grading;
    /** Where a suite's own commands run. */
    suiteSandbox(): Promise<Sandbox>;
    private openJudge;
    private openSignedIn;
    private runCommand;
}
