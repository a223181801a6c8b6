import type { TextMatch } from '../suites/check.js';
/** Where the text first matches, or -1. Throws if a pattern is invalid or takes too long. */
export declare function findMatch(match: TextMatch, text: string): number;
