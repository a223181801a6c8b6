import type { Sandbox } from '../../sandbox/sandbox.js';
import type { Suite } from '../../suites/case.js';
import { type Answerer, type Ending } from './channel.js';
export interface HooksSetting {
    /** The tree that holds `suite.hooks`. */
    root: string;
    suite: Suite;
    /** A folder that hooks may change. The suite's workspaces lie under it. */
    scratch: string;
    sandbox: Sandbox;
    signal: AbortSignal;
    /** For each call of a hook. */
    timeoutSeconds?: number;
    /** Where to look for Python. Hooks themselves get the sandbox's environment. */
    env?: NodeJS.ProcessEnv;
    /** Takes what hooks print. */
    log?(line: string): void;
}
export type HookName = 'setup_session' | 'setup' | 'check' | 'teardown';
type Fault = Extract<Ending, {
    error: string;
}>;
/** One process for a suite's hooks. It starts on first use, and again if a hook ended it or ran out of time. */
export declare class HooksProcess {
    #private;
    /** Hooks' temporary folder, which holds `cache_dir`. Their home is apart, so that an agent cannot plant code there. */
    readonly shared: string;
    constructor(setting: HooksSetting);
    /** Resolves to the hook's result or to what it raised. Rejects if it could not run to its end. */
    call(hook: HookName, request: object, answer?: Answerer): Promise<Ending>;
    describe(hook: HookName, { error, line }: Pick<Fault, 'error' | 'line'>): string;
    close(): Promise<void>;
}
export {};
