import type { TextMatch } from './check.js';
/** Reads a regular expression as Python and Go also write it, or says why it is not one. */
export declare function readPattern(written: string, flags?: string): TextMatch | {
    fault: string;
};
