import type { Child } from '../sandbox/sandbox.js';
/** An agent's process, read as one JSON event to a line, across any number of turns. */
export declare class EventStream<Event> {
    private readonly agent;
    readonly child: Child;
    private readonly read;
    private readonly lines;
    private printed;
    private understood;
    /** `read` gives undefined for an event that the adapter does not know. */
    constructor(agent: string, child: Child, read: (json: unknown) => Event | undefined);
    write(message: object): void;
    /** Hands events to `take` until it returns a value. Ends the process on any failure or abort, and rejects. */
    until<T>(signal: AbortSignal, log: (line: string) => void, take: (event: Event) => T | undefined): Promise<T>;
    private whyItEnded;
}
