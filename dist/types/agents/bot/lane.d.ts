/** Lets a few runs go at once, every first attempt before any second, so that a bad minute spreads over all cases. */
export declare class Lane {
    #private;
    constructor(width: number);
    run<T>(attempt: number, work: () => Promise<T>): Promise<T>;
}
