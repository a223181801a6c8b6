import type { CheckOf } from '../suites/check.js';
import { type Decision, type Referral } from './decision.js';
/** Magpie's comparison. The judge is asked only if nothing else has failed. */
export declare function checkAnswer(check: CheckOf<'answer'>, answer: string, exact: boolean): Decision | Referral;
/** Whether some answer could leave this check to the judge. */
export declare function mayNeedJudge(check: CheckOf<'answer'>): boolean;
