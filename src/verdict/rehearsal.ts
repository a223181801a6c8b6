/** The gate's rules on random numbers, to foretell what a run would cost and catch. It never decides a verdict. */
import { seeded } from '../basics/seeded.js';
import type { CaseFacts } from '../record/case-result.js';
import type { Counts } from '../record/past.js';
import type { Policy } from '../record/run-record.js';
import { type Belief, beliefOf } from './belief.js';
import { decisiveAt } from './e-values.js';
import { followsUp, steeringOf } from './follow-up.js';
import { type RegressionTest, roundAfter, testRetrial } from './retrial.js';
import { addCounts, NO_TRIALS } from './tally.js';

/** How often a case with no history is taken to pass. */
const WITHOUT_HISTORY: Belief = [{ rate: 0.95, chance: 1 }];

/** About this many cases are rehearsed for one figure, so that it takes a few hundredths of a second. */
export const REHEARSED_CASES = 4000;

export interface Rehearsed {
  plannedTrials: number;
  /** What its rate on the base may be. */
  rates: Belief;
  steering?: Belief;
  /** It is P0, so any failure blocks. */
  isStrict: boolean;
}

export function rehearsed(facts: CaseFacts): Rehearsed {
  const rates = facts.past ? beliefOf(facts.past.runs) : WITHOUT_HISTORY;
  return { plannedTrials: facts.plannedTrials, rates, steering: steeringOf(facts), isStrict: facts.severity === 'P0' };
}

export function drawRate(rates: Belief, random: () => number): number {
  let left = random();
  for (const { rate, chance } of rates) {
    left -= chance;
    if (left <= 0) return rate;
  }
  return rates.at(-1)?.rate ?? 0;
}

function drawTrials(count: number, rate: number, random: () => number): Counts {
  let passed = 0;
  for (let trial = 0; trial < count; trial++) if (random() < rate) passed++;
  return { passed, failed: count - passed };
}

/** One case's way through the gate. Undefined if its planned trials pass. */
export function rehearse(
  { plannedTrials, steering }: Rehearsed,
  rates: { base: number; head: number },
  decisive: number,
  random: () => number,
): { test: RegressionTest; followUps: number } | undefined {
  let unpaired = drawTrials(plannedTrials, rates.head, random);
  if (unpaired.failed === 0) return undefined;
  const pairs = { base: NO_TRIALS, head: NO_TRIALS };
  const asked = { base: 0, head: 0 };
  for (;;) {
    const test = testRetrial({ unpaired, readings: [pairs], asked }, decisive, steering);
    if (test.state !== 'open') return { test, followUps: asked.base + asked.head };
    if (test.screens) {
      unpaired = addCounts(unpaired, drawTrials(1, rates.head, random));
      asked.head++;
      continue;
    }
    const count = roundAfter(asked.base);
    for (const arm of ['base', 'head'] as const) {
      pairs[arm] = addCounts(pairs[arm], drawTrials(count, rates[arm], random));
      asked[arm] += count;
    }
  }
}

/** For each case, the follow-up trials that it takes on average if the change is harmless. */
export function expectedFollowUps(cases: readonly CaseFacts[], policy: Policy): number[] {
  const random = seeded(1);
  const times = Math.min(400, Math.ceil(REHEARSED_CASES / cases.length));
  return cases.map((facts) => {
    if (facts.fault || !followsUp(facts, policy)) return 0;
    const each = rehearsed(facts);
    // With no base, a case that may have drifted is tried again about as often as a history would have it.
    if (facts.past && !facts.comparable) each.steering = each.rates;
    let total = 0;
    for (let time = 0; time < times; time++) {
      const rate = drawRate(each.rates, random);
      total += rehearse(each, { base: rate, head: rate }, decisiveAt(policy.caseCount), random)?.followUps ?? 0;
    }
    return total / times;
  });
}
