import type { Tokens } from '../prices.js';
import type { Protocol } from './protocols.js';
/** Reads a reply as it passes, for its count of tokens and for how a stream ends. */
export declare class Meter {
    private readonly protocol;
    private readonly onCount;
    error?: string;
    complete: boolean;
    private readonly counts;
    private readonly decoder;
    private readonly parser;
    /** `onCount` gets the reply's total so far. */
    constructor(protocol: Protocol, onCount: (tokens: Tokens) => void);
    /** Takes the next part of a stream of events. */
    feed(chunk: Buffer): void;
    /** Takes a whole reply, or one event. */
    read(json: string): void;
}
