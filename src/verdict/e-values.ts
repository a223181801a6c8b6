/**
 * The gate's tests. Each returns an e-value: a likelihood ratio whose expectation is at most 1
 * unless something is wrong. By Ville's inequality it ever reaches 1/α with a chance of at most α, however often it is
 * looked at and whenever the trials stop. That holds for any list of rates below: they set power, never false alarms.
 */
import type { Counts } from '../record/past.js';
import { mean, sum } from './tally.js';

/** The bound on failing a harmless change. */
const FALSE_ALARMS = 0.05;

/** A regression, a new failing case and a broad drop each get a third of the bound. */
const WAYS_TO_FAIL = 3;

/** The e-value that decides one of `tests` tests of the same kind (Bonferroni). */
export function decisiveAt(tests: number): number {
  return (WAYS_TO_FAIL * Math.max(1, tests)) / FALSE_ALARMS;
}

/** How often each arm succeeded, in the same pairs of trials. */
export interface PairCounts {
  base: Counts;
  head: Counts;
}

/** The drops in pass rate to look for: from reliable to broken, poor, even or shaky; from shaky to broken. */
const DROPS = [
  { base: 0.98, head: 0.02 },
  { base: 0.98, head: 0.25 },
  { base: 0.98, head: 0.5 },
  { base: 0.95, head: 0.75 },
  { base: 0.7, head: 0.02 },
];

/** The pass rates that the test tries for a case that fails more often than not. */
const FAILING_RATES = [0.02, 0.1, 0.25];

/** The shares of the retried cases that the test for a broad drop supposes to be affected. */
const SHARES = [0.1, 0.5, 1];

function likelihoodRatio({ passed, failed }: Counts, rate: number, against: number): number {
  return (rate / against) ** passed * ((1 - rate) / (1 - against)) ** failed;
}

/**
 * Against "the head succeeds at least as often as the base": one e-value for each drop, and their mean is one too.
 * A pair's likelihood under a drop is divided by that under the drop's midpoint on both arms, a ratio whose expectation
 * is at most 1 at every common rate. `readings` are the same trials under each meaning of success, and are averaged.
 */
export function dropEValues(readings: readonly PairCounts[]): number[] {
  return DROPS.map(({ base, head }) => {
    const middle = (base + head) / 2;
    return mean(
      readings.map((pairs) => likelihoodRatio(pairs.base, base, middle) * likelihoodRatio(pairs.head, head, middle)),
    );
  });
}

/** Against "the case passes at least half of the time". */
export function failingEvidence(passed: number, failed: number): number {
  // In logarithms, since a thousand planned trials would give infinity times zero.
  return mean(FAILING_RATES.map((rate) => Math.exp(passed * Math.log(2 * rate) + failed * Math.log(2 - 2 * rate))));
}

/** Whether the tests of cases that have not each regressed show a fall together. One case alone is never a broad one. */
export function isBroadDrop(tests: readonly { evidence: number; eValues: number[] }[]): boolean {
  const worse = tests.filter(({ evidence }) => evidence > 1);
  return worse.length >= 2 && pooledEvidence(tests.map(({ eValues }) => eValues)) >= decisiveAt(1);
}

/**
 * Against "no case got worse", from the `dropEValues` of independent cases, which multiply. Mixing each with 1, by
 * the share of affected cases, keeps the unharmed ones from cancelling the rest.
 */
export function pooledEvidence(cases: readonly number[][]): number {
  const product = (drop: number, share: number): number =>
    Math.exp(sum(cases.map((eValues) => Math.log(1 - share + share * (eValues[drop] ?? 1)))));
  return mean(DROPS.flatMap((_, drop) => SHARES.map((share) => product(drop, share))));
}
