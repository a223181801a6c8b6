import { someOf } from '../basics/phrases.js';
import type { CaseFacts } from '../record/case-result.js';
import type { Trial } from '../record/trial.js';
import { tally, timedOut } from './tally.js';

export function caseNames(cases: readonly CaseFacts[], most?: number): string {
  return someOf(
    cases.map(({ skill, suite, id }) => `${skill ?? suite}/${id}`),
    most,
  );
}

/** "2 of 3", "2 of 3 (1 errored)" or "6 timed out". Errors stay outside the count. */
export function passCount(trials: readonly Trial[]): string {
  const { passed, graded, errored, ungraded } = tally(trials);
  const slow = trials.filter(timedOut).length;
  const beside = Object.entries({ 'timed out': slow, errored: errored - slow, ungraded })
    .filter(([, count]) => count > 0)
    .map(([what, count]) => `${count} ${what}`)
    .join(', ');
  if (graded === 0) return beside || 'not run';
  return `${passed} of ${graded}${beside && ` (${beside})`}`;
}
