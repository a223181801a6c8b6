import type { Check } from '../suites/check.js';
import { mayNeedJudge } from './answer.js';
import { endsWithPath } from './workspace-file.js';

/** Whether grading these checks may ask the judge. It is one request for each vote, however many they are. */
export function needsJudge(checks: readonly Check[], exact: boolean): boolean {
  return checks.some((check) => {
    if (check.kind === 'answer') return !exact && mayNeedJudge(check);
    if (check.kind === 'metric') return check.measure === 'boolean' || check.measure === 'score';
    return check.kind === 'judged';
  });
}

/**
 * Whether a kept trial is enough to grade these checks: its `Evidence`, with only the changed files left in the
 * workspace. `unchanged` names the trial's other files, whose content is gone.
 */
export function canRegrade(checks: readonly Check[], unchanged: readonly string[]): boolean {
  return checks.every((check) => {
    if (check.kind === 'command' || check.kind === 'custom') return false;
    const read = check.kind === 'json' ? check.file : check.kind === 'file' && check.match ? check.path : undefined;
    return read === undefined || !unchanged.some((file) => endsWithPath(file, read));
  });
}
