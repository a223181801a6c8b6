import { TrialError } from '../../record/trial.js';
import type { Launch, Sandbox } from '../../sandbox/sandbox.js';
import type { Reply, Turn } from '../agent.js';
export declare const MAX_ANSWER_MB = 10;
export declare function replyOf(answer: string): Reply;
export declare function tooLong(subject: string): TrialError;
/** A program that ended with another status than 0. */
export declare class ExitError extends TrialError {
    readonly code: number | null;
    constructor(code: number | null, message: string);
}
/** Gives a program the turn's prompt on standard input, and takes its output as the answer. */
export declare function askProgram(subject: string, host: Sandbox, launch: Launch, turn: Turn): Promise<Reply>;
