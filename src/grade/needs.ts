import { type Check, singleChecks } from '../suites/check.js';
import { kindOf } from './check-kinds.js';

/** Whether grading these checks may ask the judge. It is one request for each vote, however many they are. */
export function needsJudge(checks: readonly Check[], exact: boolean): boolean {
  return singleChecks(checks).some((check) => kindOf(check).needsJudge?.(check, exact));
}

export function readsDiff(checks: readonly Check[]): boolean {
  return singleChecks(checks).some((check) => check.kind === 'text' && check.of === 'diff');
}
