import type { Check } from '../suites/check.js';
/** Whether grading these checks may ask the judge. It is one request for each vote, however many they are. */
export declare function needsJudge(checks: readonly Check[], exact: boolean): boolean;
