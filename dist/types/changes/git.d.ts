import { SetupError } from '../problem.js';
export interface GitOptions {
    input?: string | Buffer;
    env?: Record<string, string>;
    /** Keys and values. They travel in the environment, so a secret among them is on no command line. */
    config?: [string, string][];
    /** Exit statuses other than 0 that are an answer, not a failure. */
    answers?: number[];
}
/** Git failed. It is bad set-up to the user, and must never be read as an empty answer. */
export declare class GitError extends SetupError {
    /** What git said. */
    readonly detail: string;
    constructor(command: string, detail: string);
}
/** Adds configuration for every git that is started with `env`, after any that it holds already. */
export declare function addGitConfig(env: NodeJS.ProcessEnv, config: [string, string][]): void;
/** Runs git with no hooks and no prompts, and resolves to its output. Any failure throws a `GitError`. */
export declare function gitBytes(folder: string, args: string[], options?: GitOptions): Promise<Buffer>;
/** Git's output as text, without its last newline. */
export declare function git(folder: string, args: string[], options?: GitOptions): Promise<string>;
/** The entries of a command that was given `-z`. */
export declare function gitList(folder: string, args: string[], options?: GitOptions): Promise<string[]>;
export declare function isRepository(folder: string): Promise<boolean>;
/** Returns `ref`, unless git would read it as an option. */
export declare function checkedRef(ref: string): string;
/** The commit that `ref` names, if this repository has it. */
export declare function findCommit(folder: string, ref: string): Promise<string | undefined>;
export declare function requireCommit(folder: string, ref: string): Promise<string>;
export declare function findMergeBase(folder: string, a: string, b: string): Promise<string | undefined>;
