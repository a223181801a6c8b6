import type { PlannedCase, PlannedColumn } from '../../plan/plan.js';
import type { Findings } from '../findings.js';
import type { Job, RunContext } from '../job.js';
import type { Preflight } from '../preflight.js';
import type { Resources } from '../resources.js';
/** Grades a decision against the case as it is now. On the base arm a renamed skill is taken for its new self. */
export declare function gradeDecision(findings: Findings, { facts }: PlannedCase, renamed?: Map<string, string>): Findings;
/** Runs routing trials on warm processes, which share one staged copy of each arm's catalog. */
export declare class RoutingTrials {
    private readonly context;
    private readonly resources;
    private readonly preflightOf;
    private readonly pool;
    private readonly workspaces;
    constructor(context: RunContext, resources: Resources, preflightOf: (column: PlannedColumn) => Preflight, jobs: number);
    /** Its findings have a `decision` and are not graded yet. */
    run(job: Job): Promise<Findings>;
    close(): Promise<void>;
    private inTime;
    private workspaceFor;
    private decide;
}
