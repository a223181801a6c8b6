import type { CheckOf, TextMatch } from '../suites/check.js';
import { type Decision } from './decision.js';
import type { Evidence } from './evidence.js';
/** `subject` starts the reason, as in "The answer". */
export declare function checkText(check: {
    match: TextMatch;
    negate: boolean;
}, subject: string, text: string): Decision;
export declare function checkFile({ path, match, negate }: CheckOf<'file'>, evidence: Evidence): Decision | Promise<Decision>;
export declare function checkJson(check: CheckOf<'json'>, evidence: Evidence): Decision | Promise<Decision>;
