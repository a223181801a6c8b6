/**
 * What a case's history says of its pass rate on the base. It only chooses where trials are spent: no figure here is
 * evidence against a change, so a wrong belief can cost trials or miss a fault, and cannot raise a false alarm.
 */
import { memoizeWeakly } from '../basics/memoize.js';
import type { Counts, PastRun } from '../record/past.js';
import { sum } from './tally.js';

/** The chance of each pass rate. The chances add up to 1. */
export type Belief = readonly { rate: number; chance: number }[];

/** Before any trial. Most cases of real suites nearly always pass, or nearly always fail. */
const PRIOR: Belief = [
  { rate: 0.005, chance: 0.12 },
  { rate: 0.05, chance: 0.05 },
  { rate: 0.15, chance: 0.05 },
  { rate: 0.3, chance: 0.05 },
  { rate: 0.5, chance: 0.06 },
  { rate: 0.7, chance: 0.06 },
  { rate: 0.8, chance: 0.06 },
  { rate: 0.9, chance: 0.08 },
  { rate: 0.96, chance: 0.12 },
  { rate: 0.995, chance: 0.35 },
];

/** The chance that a case's rate is wholly another from one run to the next. It makes old runs count for less. */
const UPHEAVAL = 0.01;

/** The falls that are worth trials: to what share of the rate, and from at least what rate fresh trials could prove it. */
const PROVABLE_FALLS = [
  { share: 0.05, from: 0.6 },
  { share: 0.5, from: 0.8 },
  { share: 0.8, from: 0.9 },
];

/** More trials than this in one count say no more here, and would make every likelihood zero. */
const MOST_TRIALS = 60;

function likelihood(rate: number, { passed, failed }: Counts): number {
  const scale = Math.min(1, MOST_TRIALS / (passed + failed));
  return rate ** (passed * scale) * (1 - rate) ** (failed * scale);
}

export const beliefOf = memoizeWeakly((runs: readonly PastRun[]): Belief => {
  let belief = PRIOR;
  for (const run of runs) {
    const weights = belief.map(({ rate, chance }) => chance * likelihood(rate, run));
    const total = sum(weights);
    belief = PRIOR.map(({ rate, chance }, index) => ({
      rate,
      chance: ((1 - UPHEAVAL) * (weights[index] ?? 0)) / total + UPHEAVAL * chance,
    }));
  }
  return belief;
});

/** How many times likelier this run's trials are after a provable fall than with none. */
export function suspicion(belief: Belief, head: Counts, base: Counts): number {
  let [fallen, same] = [0, 0];
  for (const { rate, chance } of belief) {
    const weight = chance * likelihood(rate, base);
    same += weight * likelihood(rate, head);
    for (const { share, from } of PROVABLE_FALLS) if (rate >= from) fallen += weight * likelihood(rate * share, head);
  }
  return fallen / PROVABLE_FALLS.length / same;
}
