import type { CaseFacts } from '../record/case-result.js';
import type { Trial } from '../record/trial.js';
import { tally, timedOut } from './tally.js';

const MOST_NAMED = 3;

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

/** "a", "a and b", "a, b and c". */
export function joined(parts: readonly string[]): string {
  return parts.length < 2 ? parts.join('') : `${parts.slice(0, -1).join(', ')} and ${parts.at(-1)}`;
}

/** The first few names, and how many more there are. */
export function someOf(names: readonly string[]): string {
  const unique = [...new Set(names)];
  const more = unique.length - MOST_NAMED;
  return joined(more > 0 ? [...unique.slice(0, MOST_NAMED), `${more} more`] : unique);
}

export function caseNames(cases: readonly CaseFacts[]): string {
  return someOf(cases.map(({ skill, suite, id }) => `${skill ?? suite}/${id}`));
}

export function sentence(clause: string): string {
  return `${clause.charAt(0).toUpperCase()}${clause.slice(1)}.`;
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
