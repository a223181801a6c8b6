import type { Settings } from '../../options/schema.js';
import type { TargetOf } from '../../suites/target.js';
import type { Agent } from '../agent.js';
export { requireVariables } from './variables.js';
type Surroundings = Pick<Settings, 'root' | 'passEnv'>;
/** A pmstack target. It has no version, since nothing tells when it changes, so its results are never cached. */
export declare function targetAgent(target: TargetOf<'http' | 'script'>, settings: Surroundings, env: NodeJS.ProcessEnv): Agent;
