import type { Bots } from '../agents/bot/bots.js';
import type { PlannedCase } from '../plan/plan.js';
import type { Findings } from './findings.js';
import type { Graders } from './graders.js';
import type { Job, RunContext } from './job.js';
import type { Resources } from './resources.js';
export declare function isBotCase({ suite }: PlannedCase): boolean;
/** Throws `SetupError` naming every scenario that cannot run. Gives nothing where the run has no bot. */
export declare function connectBots(cases: PlannedCase[], context: RunContext, resources: Resources, graders: Graders): Promise<Bots | undefined>;
export declare function runBotTrial(bots: Bots, job: Job, signal: AbortSignal): Promise<Findings>;
