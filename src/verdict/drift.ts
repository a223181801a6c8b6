/** With no base to ask, a case is held against its own history. */
import type { CaseFacts, TriedCase } from '../record/case-result.js';
import type { Counts, PastRun } from '../record/past.js';
import { addCounts, finalTrials, mean, NO_TRIALS, sum, tally, totalOf } from './tally.js';

/** A fall stays drift for this many runs after the first that saw it. Then it is an old failure. */
const RECENT_RUNS = 3;

/** The chance of so sharp a fall by luck, shared between the cases of a run. */
const BY_LUCK = 0.05;

/** How many times the odds of failing may have grown, in the test for a fall across a suite. */
const ODDS = [2, 4, 8, 16];

export interface Fall {
  /** The runs in which it mostly passed, and those after them. */
  before: PastRun[];
  since: PastRun[];
}

export function isHeldAgainstHistory({ past, comparable }: CaseFacts): boolean {
  return past !== undefined && !comparable;
}

function logChoose(n: number, k: number): number {
  let total = 0;
  for (let at = 1; at <= Math.min(k, n - k); at++) total += Math.log((n + 1 - at) / at);
  return total;
}

/** If nothing changed, and given how many trials failed in all: the chance of each number of failures in `now`. */
function chancesOfFailures(before: Counts, now: Counts): { failed: number; chance: number }[] {
  const [old, fresh] = [before.passed + before.failed, now.passed + now.failed];
  const failures = before.failed + now.failed;
  const least = Math.max(0, failures - old);
  const ways = logChoose(old + fresh, failures);
  return Array.from({ length: Math.min(fresh, failures) - least + 1 }, (_, step) => {
    const failed = least + step;
    return { failed, chance: Math.exp(logChoose(fresh, failed) + logChoose(old, failures - failed) - ways) };
  });
}

/** Fisher's exact test, one-sided. */
function chanceOfFall(before: Counts, now: Counts): number {
  return sum(chancesOfFailures(before, now).map(({ failed, chance }) => (failed >= now.failed ? chance : 0)));
}

/** Where a fall may have begun, earliest first. One that a merged edit's own run recorded is a known failure. */
export function possibleFalls(runs: PastRun[]): Fall[] {
  const starts = Array.from({ length: RECENT_RUNS + 1 }, (_, step) => runs.length - RECENT_RUNS + step);
  return starts.flatMap((start) => {
    const [before, since] = [runs.slice(0, Math.max(0, start)), runs.slice(Math.max(0, start))];
    const { passed, failed } = totalOf(before);
    const followsEdit = since[0] !== undefined && since[0].digest !== before.at(-1)?.digest;
    const hasFailedSince = since.every((run) => run.failed > run.passed);
    return passed > failed && hasFailedSince && !followsEdit ? { before, since } : [];
  });
}

/** For a case that now fails more often than not: the fall that its history shows, if luck does not explain it. */
export function fallOf(tried: TriedCase, caseCount: number): Fall | undefined {
  const fresh = tally([...finalTrials(tried, 'head', 'planned'), ...finalTrials(tried, 'head', 'follow-up')]);
  return possibleFalls(tried.past?.runs ?? []).find(({ before, since }) => {
    const old = totalOf(before);
    const now = addCounts(totalOf(since), fresh);
    // A short history can prove nothing. But from always to never is no old failure.
    return old.failed + since.length + now.passed === 0 || chanceOfFall(old, now) <= BY_LUCK / caseCount;
  });
}

/** The planned trials of a case's history, and of this run. */
export function plannedCounts(tried: TriedCase): { before: Counts; now: Counts } {
  const before = totalOf((tried.past?.runs ?? []).map(({ planned }) => planned ?? NO_TRIALS));
  return { before, now: tally(finalTrials(tried, 'head', 'planned')) };
}

/** An e-value against "every case passes as often as it did". It holds at any rates, since each case's total is given. */
export function broadDriftEvidence(cases: readonly { before: Counts; now: Counts }[]): number {
  const splits = cases.map(({ before, now }) => ({ seen: now.failed, chances: chancesOfFailures(before, now) }));
  const logRatio = (odds: number, { seen, chances }: (typeof splits)[number]): number =>
    -Math.log(sum(chances.map(({ failed, chance }) => Math.exp(Math.log(chance) + (failed - seen) * Math.log(odds)))));
  return mean(ODDS.map((odds) => Math.exp(sum(splits.map((split) => logRatio(odds, split))))));
}
