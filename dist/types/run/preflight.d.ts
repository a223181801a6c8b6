/**
 * Lets one trial ask the model first. A bad key then costs one request, and the vendor has cached the prompt's
 * prefix before the other trials fan out.
 */
export declare class Preflight {
    private passed;
    private readonly over;
    constructor(skip: boolean);
    /** The first caller goes ahead, and the others wait for `pass`. */
    wait(): Promise<void>;
    pass(): void;
}
