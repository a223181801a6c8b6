import type { Settings } from '../options/schema.js';
import type { ImageAgent, Sandbox } from './sandbox.js';
interface Surroundings {
    env: NodeJS.ProcessEnv;
    /** The gateway stays within reach on this port, whatever the network. */
    gatewayPort?: number;
    /** The output folder and the like. The checkout, the user's home and the runner's files are always hidden. */
    hidden: string[];
    agents?: ImageAgent[];
    progress(text: string): void;
    signal?: AbortSignal;
}
/** No isolation: a clean environment, bounded output and no process left behind. */
export declare function hostSandbox(settings: Pick<Settings, 'passEnv'>, env: NodeJS.ProcessEnv): Sandbox;
/** The sandbox that the settings name, proven by running a process in it. Throws `SetupError`. */
export declare function openSandbox(settings: Settings, surroundings: Surroundings): Promise<Sandbox>;
export {};
