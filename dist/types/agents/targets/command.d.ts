import type { Model } from '../../models/model.js';
import type { Settings } from '../../options/schema.js';
import type { Agent } from '../agent.js';
type Surroundings = Pick<Settings, 'root' | 'passEnv'>;
/** `--cli`: the prompt on standard input, the answer on standard output. */
export declare function commandAgent(command: string, settings: Surroundings, env: NodeJS.ProcessEnv): Agent;
/** `--grader-cli`. It runs in an empty folder, so that an agent's CLI finds no instructions there. */
export declare function commandJudge(command: string, settings: Surroundings, env: NodeJS.ProcessEnv): Model;
export {};
