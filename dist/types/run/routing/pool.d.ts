export interface Worker {
    close(): Promise<void>;
}
/**
 * Long-lived agent processes, each set up for one `key`. Starting one costs as much as five trials with an instant
 * model, so the pool grows past the number of processors only while trials spend their time waiting.
 */
export declare class Pool<W extends Worker> {
    private readonly limit;
    private readonly processors;
    private readonly waiting;
    private readonly idle;
    private readonly busySince;
    private readonly starting;
    private readonly closing;
    private lastWasSlow;
    private timer;
    constructor(limit: number, processors?: number);
    /** `work` gets a worker for `key`. One whose work failed is closed, since its state is unknown. */
    use<T>(key: string, start: () => Promise<W>, work: (worker: W) => Promise<T>, reusable: (worker: W) => boolean): Promise<T>;
    close(): Promise<void>;
    private dispatch;
    private mayStart;
    private start;
    private hand;
    private retire;
}
