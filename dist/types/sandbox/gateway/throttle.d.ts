/**
 * The pace of all requests to one host. A rate limit pauses them all and halves how many may run at once;
 * every two successes make room for one more. So does a quiet while, lest one hung request hold up the rest.
 */
export declare class Throttle {
    private running;
    private width;
    private pausedUntil;
    private readonly waiting;
    /** Waits for a turn, which `leave` gives back. Rejects on abort. */
    enter(signal: AbortSignal): Promise<void>;
    leave(): void;
    slowDown(pauseMs: number): void;
    speedUp(): void;
    private room;
}
