import type { Check } from '../suites/check.js';
/** What a check expects, as a sentence. */
export declare function describeCheck(check: Check): string;
