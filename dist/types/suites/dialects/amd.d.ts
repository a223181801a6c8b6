import type { Dialect } from '../dialect.js';
/** `{evaluations: […]}`, in a skill or as the shared `eval/negatives.json`. */
export declare const amd: Dialect;
