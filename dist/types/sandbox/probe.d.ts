import type { Sandbox } from './sandbox.js';
/** Relative entries of `PATH` are passed over: they would find a program that came with the checkout. */
export declare function findProgram(name: string, env: NodeJS.ProcessEnv): string | undefined;
/** Runs a process in the sandbox. If that fails, closes the sandbox and throws the reason. */
export declare function proven(sandbox: Sandbox): Promise<Sandbox>;
