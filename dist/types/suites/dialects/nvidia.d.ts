import type { Dialect } from '../dialect.js';
/** NVIDIA's four forms: a bare array, `{skill, cases}`, one bare case, and `{skills, expects}`. */
export declare const nvidia: Dialect;
