import type { Command, Launch, Sandbox } from '../sandbox.js';
/** How one kind of sandbox runs a launch. */
export interface Recipe extends Command {
    cwd?: string;
    /** Open files that it inherits, from number 3 on. Our copies are closed. */
    descriptors?: number[];
    /** Called once the process has started. The function that it returns ends all that the process left running. */
    track(pid: number, exited: Promise<unknown>): () => Promise<void>;
}
/** Resolves when `event` does, or after `ms` at the latest. */
export declare function atMost(ms: number, event: Promise<unknown>): Promise<void>;
/** What all kinds of sandbox share: bounded output, and no process that outlives its `stop` or the sandbox. */
export declare function sandboxOf(kind: Sandbox['kind'], recipeFor: (launch: Launch) => Recipe, dispose?: () => Promise<void>): Sandbox;
