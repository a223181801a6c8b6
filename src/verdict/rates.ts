import { isWritten, type TriedCase } from '../record/case-result.js';
import { type Arm, wasStopped } from '../record/trial.js';
import { finalTrials, sum, tally } from './tally.js';

/** The normal quantile of a two-sided 95% interval. */
export const Z_95 = 1.959964;

/** A value with its 95% interval. */
export interface Estimate {
  value: number;
  low: number;
  high: number;
}

/** `count` of `total`, with its Wilson interval. */
export interface Rate extends Estimate {
  count: number;
  total: number;
}

export interface Rates {
  /** Passed trials among the graded. Null where none was graded. */
  passRate: Rate | null;
  /** Trials outside every rate: still errored after their retries, or ungraded. */
  errored: number;
  ungraded: number;
  /** Null where no case has more than one graded trial. `cases` counts those with at least `k`. */
  repeated: { k: number; cases: number; passAtK: Estimate; passHatK: Estimate } | null;
}

/** Null where `total` is 0. */
export function rateOf(count: number, total: number): Rate | null {
  return total === 0 ? null : { count, total, ...wilson(count, total) };
}

function wilson(count: number, total: number): Estimate {
  const squared = Z_95 ** 2;
  const centre = (count + squared / 2) / (total + squared);
  const margin = (Z_95 * Math.sqrt((count * (total - count)) / total + squared / 4)) / (total + squared);
  return { value: count / total, low: count === 0 ? 0 : centre - margin, high: count === total ? 1 : centre + margin };
}

/** The unbiased estimate of the chance that `k` trials all pass: C(passed, k) / C(graded, k). */
export function passHatK(passed: number, graded: number, k: number): number {
  if (passed < k) return 0;
  let chance = 1;
  for (let drawn = 0; drawn < k; drawn++) chance *= (passed - drawn) / (graded - drawn);
  return chance;
}

/** The unbiased estimate of the chance that at least one of `k` trials passes. */
export function passAtK(passed: number, graded: number, k: number): number {
  return 1 - passHatK(graded - passed, graded, k);
}

/** From planned trials alone. Implied routing cases are left out, since nobody wrote down that they should pass. */
export function ratesOf(cases: readonly TriedCase[], arm: Arm = 'head'): Rates {
  const counted = cases.filter(isWritten).map((tried) => ({
    planned: tried.plannedTrials,
    ...tally(finalTrials(tried, arm, 'planned').filter((trial) => !wasStopped(trial))),
  }));
  const total = (key: 'passed' | 'graded' | 'errored' | 'ungraded'): number => sum(counted.map((each) => each[key]));
  return {
    passRate: rateOf(total('passed'), total('graded')),
    errored: total('errored'),
    ungraded: total('ungraded'),
    repeated: repeatedRates(counted.filter(({ graded }) => graded > 1)),
  };
}

/** `k` is the smallest planned number, and is lowered only where errors left no case with that many. */
function repeatedRates(cases: { planned: number; passed: number; graded: number }[]): Rates['repeated'] {
  if (cases.length === 0) return null;
  const mostGraded = cases.reduce((most, { graded }) => Math.max(most, graded), 0);
  const k = cases.reduce((least, { planned }) => Math.min(least, planned), mostGraded);
  const enough = cases.filter(({ graded }) => graded >= k);
  const average = (estimator: typeof passAtK): Estimate =>
    wilson(sum(enough.map(({ passed, graded }) => estimator(passed, graded, k))), enough.length);
  return { k, cases: enough.length, passAtK: average(passAtK), passHatK: average(passHatK) };
}
