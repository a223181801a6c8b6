import type { Dialect } from '../dialect.js';
export declare const OWN_FILE_NAME: RegExp;
/** The Agent Skills standard's `{evals: […]}` with our own keys, and the same cases as a bare array. */
export declare const standard: Dialect;
