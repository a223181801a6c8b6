export declare const MAX_BYTES: number;
export declare const MAX_CASES = 10000;
export declare const MAX_DEPTH = 64;
export declare const MAX_ALIASES = 10000;
