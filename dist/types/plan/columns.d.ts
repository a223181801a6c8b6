import type { Agent } from '../agents/agent.js';
import type { Settings } from '../options/schema.js';
import type { Credentials } from '../sandbox/credentials.js';
import { type Plan } from './plan.js';
import type { SelectedCase } from './selection.js';
export interface Lineup {
    settings: Settings;
    env: NodeJS.ProcessEnv;
    /** A library user's own agents. */
    own: Agent[];
    credentials: Credentials;
}
/** Multiplies cases by columns. `all` fixes the columns, so that every shard of a run has the same. */
export declare function planColumns(all: SelectedCase[], shard: SelectedCase[], lineup: Lineup): Plan;
