import type { Suite } from '../../suites/case.js';
export declare function userVariables(env: NodeJS.ProcessEnv): Record<string, string>;
/** Throws `SetupError` if a variable that the suite's target requires is unset. */
export declare function requireVariables({ target, path }: Pick<Suite, 'target' | 'path'>, env: NodeJS.ProcessEnv): void;
