import type { Step, Transcript } from '../agents/transcript.js';
import type { Grades } from '../grade/evidence.js';
import { type CheckResult, type ErrorKind, type Trial, TrialError } from '../record/trial.js';
import { type Usage } from '../record/usage.js';
import type { Check } from '../suites/check.js';
/** What a conversation showed. */
export interface Findings {
    transcript: Transcript;
    checks: CheckResult[];
    conversation: NonNullable<Trial['conversation']>;
    /** The judge's and the simulated user's. */
    judgeUsage: Usage;
    /** What cut it short. An errored check says the same, with its turn. */
    error?: TrialError;
}
/** Grades checks on a transcript, and on the workspace as it is now. */
export type Grade = (checks: Check[], transcript: Transcript) => Promise<Grades>;
/** An error that has a kind of failure of its own, such as `connect_failed`. */
export declare class Breakdown extends TrialError {
    readonly failure: string;
    constructor(kind: ErrorKind, failure: string, message: string);
}
/** One turn: what the user said, if anything, and all that followed. */
export interface Exchange {
    user?: string;
    steps: Step[];
    startedAt: number;
    endedAt?: number;
}
export declare function replyOf(steps: Step[]): string;
export declare function callsOf(steps: Step[]): Extract<Step, {
    kind: 'tool';
}>[];
/** What keeping minutes takes. */
export interface Clerk {
    grade: Grade;
    verbose(text: string): void;
    /** Removes secrets from what the simulated user hears, and from a reply before it is shortened. */
    redact(text: string): string;
}
/** The minutes of one conversation, taken as it happens. */
export declare class Minutes {
    #private;
    readonly exchanges: Exchange[];
    /** Every step, in order. */
    readonly steps: Step[];
    readonly redact: (text: string) => string;
    constructor({ grade, verbose, redact }: Clerk);
    /** `sent` is false for a turn that went wrong before its message could be. */
    begin(user?: string, sent?: boolean): void;
    end(): void;
    hear(step: Step): void;
    note(check: CheckResult): void;
    spend(usage: Usage): void;
    /** One result for each check, in order. */
    grade(checks: Check[], steps?: Step[]): Promise<CheckResult[]>;
    /** A turn of which nothing was expected has passed. One that a metric's judge marked down has not. */
    statusOf(turn: number): CheckResult['outcome'];
    /** `unsent` are the messages of the turns that did not run. */
    close(ending: string, unsent?: (string | undefined)[]): Findings;
    /** Closes on an error that costs this trial alone. Any other, and whatever follows an abort, is thrown on. */
    breakOff(error: unknown, signal: AbortSignal, unsent?: (string | undefined)[]): Findings;
}
