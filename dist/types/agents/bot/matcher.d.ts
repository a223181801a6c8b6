import type { Minutes } from '../../conversation/findings.js';
import { type Decision } from '../../grade/decision.js';
import type { Expectation } from '../../suites/conversation.js';
import type { Listener } from './listener.js';
/** Matches one turn's expectations, in order, against what the bot does. */
export declare class Matcher {
    #private;
    /** Whether an awaited event never came at all, which leaves nothing to match the rest of the turn against. */
    starved: boolean;
    constructor(listener: Listener, minutes: Minutes, signal: AbortSignal);
    match(expectation: Expectation, waitMs: number): Promise<Decision>;
}
