import type { Dialect } from '../dialect.js';
/** The first that recognises a file reads it, so the narrower shapes come first. */
export declare const DIALECTS: Dialect[];
