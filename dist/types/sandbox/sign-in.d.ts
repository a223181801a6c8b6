import type { Note } from '../record/run-record.js';
/** A way into Claude Code that cannot go through the gateway. */
export interface SignIn {
    via: 'direct';
    /** Which service answers, such as `bedrock`. */
    service: string;
    env: Record<string, string>;
    /** By their path in the agent's home folder. */
    files: Record<string, string>;
    /** For the report. */
    note: Note;
    secrets: string[];
}
/** The sign-in to use in place of a key, if any. A key wins over a token that merely lies in the environment. */
export declare function readSignIn(env: NodeJS.ProcessEnv, useLogin: boolean, hasKey: boolean): Promise<SignIn | undefined>;
