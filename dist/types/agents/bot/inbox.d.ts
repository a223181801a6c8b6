import type { ToolCall } from '../transcript.js';
/** Something that a bot did, under the name that scenarios use for it. */
export interface BotEvent {
    name: string;
    /** On the clock of `performance.now`. */
    at: number;
    text?: string;
    call?: ToolCall;
    /** Settles once `text` has been transcribed. */
    ready?: Promise<void>;
}
/** The events that no expectation has taken yet. */
export declare class Inbox {
    #private;
    /** When each event last came. Discarding leaves these. */
    readonly lastSeen: Map<string, number>;
    add(event: BotEvent): void;
    /** Drops what an interruption makes void. What the bot heard the user say still stands. */
    discard(): void;
    changed(): void;
    /** No more events will come. Whoever waits for one gets this error. */
    fail(error: unknown): void;
    /** The first value that `probe` finds, or undefined at the deadline. */
    until<T>(probe: () => T | undefined | false, deadline: number, signal: AbortSignal): Promise<T | undefined>;
    /** Takes the next event. It goes by when an event came, so a slow judge cannot make one late or early. */
    take(deadline: number, signal: AbortSignal): Promise<BotEvent | undefined>;
    /** Waits for an event of this name, and takes nothing. */
    watch(name: string, deadline: number, signal: AbortSignal): Promise<BotEvent | undefined>;
}
