import type { Usage } from '../../record/usage.js';
/** Room under a cap for one request. */
export interface Hold {
    spend(usage: Usage): void;
    /** A request that was answered and never counted is charged its estimate. */
    release(uncounted: boolean): void;
}
/**
 * A limit on dollars or tokens. A request starts only if those in flight, at their likely cost, leave room for it;
 * otherwise it waits for them. So however many workers there are, the limit is passed by one request at most,
 * as long as requests cost what the earlier ones did.
 */
export declare class Cap {
    private readonly limit;
    private readonly measure;
    /** What to say when it is reached. */
    readonly message: string;
    private spent;
    private dearest;
    private readonly inFlight;
    private readonly waiting;
    constructor(limit: number, measure: (usage: Usage) => number, 
    /** What to say when it is reached. */
    message: string);
    get reached(): boolean;
    /** Whether one more request like the recent ones would pass it, with none in flight that could come out cheaper. */
    private get exhausted();
    charge(usage: Usage): void;
    /** Undefined once the limit is reached or, if `strict`, would be passed. Rejects on abort. */
    hold(likely: Usage, strict: boolean, signal: AbortSignal): Promise<Hold | undefined>;
    private committed;
}
