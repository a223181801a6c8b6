/** Requests that wait for something to change. They wake in the order in which they came. */
export declare class Waiting {
    private readonly sleepers;
    /** Resolves at the next `wake`, on abort, or after `ms`. */
    next(signal: AbortSignal, ms?: number): Promise<void>;
    wake(): void;
}
