import type { Findings } from '../findings.js';
import type { StagedTrial, Talk } from './performance.js';
/** Grades what the agent has done: by its conversation, the case's checks and the suite's hooks. */
export declare function assess(trial: StagedTrial, talk: Talk | undefined): Promise<Findings>;
