import type { Evidence, Grades, Grading } from '../../grade/evidence.js';
import type { Case } from '../../suites/case.js';
import { type HooksSetting } from './process.js';
/** A trial whose `setup` has run. */
export interface HookedTrial {
    /** With the hooks' values in place of `{name}`. */
    case: Case;
    /** The variables that hooks set, `PATH` among them if they changed it. The agent and command checks get them. */
    env: Record<string, string>;
    /** Holds `cache_dir` and hooks' temporary files. The agent and command checks may read and write it. */
    shared: string;
    /** A failed assertion is a failed check, and a crash an errored one. Rejects only as `grade` does. */
    check(evidence: Evidence, grading: Grading): Promise<Grades>;
    /** Due whatever became of the trial. Rejects with `TrialError`. */
    teardown(): Promise<void>;
}
export interface Hooks {
    /** Runs `setup_session` first where it has not run. Rejects with `TrialError`, and then no teardown is due. */
    setup(testCase: Case, workspace: string): Promise<HookedTrial>;
    /** Ends the hooks' process and all that it started. Never rejects. */
    close(): Promise<void>;
}
/** The hooks of one suite on one arm. Nothing starts before the first `setup`. */
export declare function openHooks(setting: HooksSetting): Hooks;
