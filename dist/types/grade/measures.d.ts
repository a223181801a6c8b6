import { type CheckOf } from '../suites/check.js';
import { type Decision, type Referral } from './decision.js';
import type { Evidence } from './evidence.js';
export declare function checkLimit({ measure, max }: CheckOf<'limit'>, evidence: Evidence): Decision;
export declare function checkMetric(check: CheckOf<'metric'>, evidence: Evidence): Decision | Referral;
