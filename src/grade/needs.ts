import type { Check } from '../suites/check.js';
import { mayNeedJudge } from './answer.js';

/** Whether grading these checks may ask the judge. It is one request for each vote, however many they are. */
export function needsJudge(checks: readonly Check[], exact: boolean): boolean {
  return checks.some((check) => {
    if (check.kind === 'answer') return !exact && mayNeedJudge(check);
    if (check.kind === 'metric') return check.measure === 'boolean' || check.measure === 'score';
    return check.kind === 'judged';
  });
}
