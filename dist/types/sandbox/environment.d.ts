import type { Launch } from './sandbox.js';
/** Those of the named variables that have a value. */
export declare function pickVariables(env: NodeJS.ProcessEnv, names: string[]): Record<string, string>;
/** The user's `PATH`, and then our own Node, which a version manager's shim cannot find from a fresh home. */
export declare function searchPath(env: NodeJS.ProcessEnv): string[];
/** Every variable that a process gets. Also makes its temporary folder. */
export declare function prepareEnvironment(launch: Launch, env: NodeJS.ProcessEnv, passEnv: string[]): Record<string, string>;
