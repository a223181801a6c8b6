import type { ToolCall } from '../agents/transcript.js';
import type { ExpectedCall } from '../suites/conversation.js';
/** The output of a call that the bot took back. The judge is shown no other result of a bot's calls. */
export declare const CANCELLED = "(cancelled)";
export declare function describeCall({ name, args }: ExpectedCall): string;
export declare function describeMade(calls: ToolCall[]): string;
/** Whether a call that was made is the one that was expected. */
export type Meets = (call: ToolCall, expected: ExpectedCall) => boolean;
/** For a bot, as in Pipecat: each named argument is equal. */
export declare const equals: Meets;
/** For a coding agent, as in a `tool` check: a part of a command or the end of a path is enough. */
export declare const resembles: Meets;
interface Claims {
    claimed: ToolCall[];
    missing: ExpectedCall[];
}
/** Gives each expected call a call of its own. A loose one gives way where a stricter one needs its call. */
export declare function claim(expected: ExpectedCall[], made: ToolCall[], meets: Meets): Claims;
/** Why `made` does not hold the expected calls, or undefined if it does. */
export declare function callsFailure(expected: ExpectedCall[], made: ToolCall[], meets: Meets): {
    failure: string;
    reason: string;
} | undefined;
export {};
