import type { Reply } from '../agents/agent.js';
import type { Model } from '../models/model.js';
import type { Conversation } from '../suites/conversation.js';
import { type Clerk, type Findings } from './findings.js';
interface Talk extends Clerk {
    /** Sends one message on the open session. It is not called again once its signal has aborted. */
    say(prompt: string, signal: AbortSignal, onActivity: () => void): Promise<Reply>;
    /** Plays the user of a simulation, which is ungraded without one. */
    persona?: Model;
    signal: AbortSignal;
}
/** Rejects with `SetupError`, and on abort. A `TrialError` is among the findings, with all that came before it. */
export declare function converse(conversation: Conversation, talk: Talk): Promise<Findings>;
export {};
