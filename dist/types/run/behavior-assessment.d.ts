import type { StagedTrial, Talk } from './behavior-performance.js';
import type { Findings } from './findings.js';
/** Grades what the agent has done: by its conversation, the case's checks and the suite's hooks. */
export declare function assess(trial: StagedTrial, talk: Talk | undefined): Promise<Findings>;
