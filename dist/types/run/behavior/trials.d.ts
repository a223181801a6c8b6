import { type LimitFunction } from 'p-limit';
import { type PlannedColumn } from '../../plan/plan.js';
import type { Findings } from '../findings.js';
import type { Graders } from '../graders.js';
import type { Job, RunContext } from '../job.js';
import type { Preflight } from '../preflight.js';
import type { Resources } from '../resources.js';
/** Runs behavior trials, each in a fresh workspace. Grading takes no place in `slots`, so it overlaps the next trial. */
export declare class BehaviorTrials {
    private readonly context;
    private readonly resources;
    private readonly graders;
    private readonly preflightOf;
    private readonly slots;
    private readonly limits;
    private readonly hooks;
    constructor(context: RunContext, resources: Resources, graders: Graders, preflightOf: (column: PlannedColumn) => Preflight, slots: LimitFunction);
    run(job: Job): Promise<Findings>;
    /** Grades a kept trial afresh, in a workspace that is rebuilt from its seeds and the files that its agent made. */
    regrade(job: Job, kept: Findings): Promise<Findings>;
    close(): Promise<void>;
    private inTurn;
    private attempt;
    private stage;
    private hooksOf;
    private openHooks;
}
