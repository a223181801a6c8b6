import type { TriedCase } from '../record/case-result.js';
import type { Trial } from '../record/trial.js';
import { tokensOf } from '../record/usage.js';
import { type Estimate, Z_95 } from './rates.js';
import { finalTrials, isGraded, mean, pairTrials, sum } from './tally.js';

/** What a skill adds, over the planned trials that were graded both with it and without it. */
export interface Lift {
  pairs: number;
  /** The pass rate with the skill, and without it. */
  withSkill: number;
  withoutSkill: number;
  /** The first minus the second, from -1 to 1. */
  lift: Estimate;
  /** What a trial takes with the skill over one without, on average. Either may be negative. */
  extraTokens: number;
  extraMs: number;
  /** Checks that passed in every trial of both arms, and so prove nothing about the skill. */
  idleChecks: { suite: string; id: string; text: string }[];
}

/** Null where no trial was graded on both arms. Pass the cases of one column, and usually of one skill. */
export function liftOf(cases: readonly TriedCase[]): Lift | null {
  const pairs = cases.flatMap(gradedPairs);
  if (pairs.length === 0) return null;
  const differences = (measure: (trial: Trial) => number): number[] =>
    pairs.map(([head, without]) => measure(head) - measure(without));
  return {
    pairs: pairs.length,
    withSkill: mean(pairs.map(([head]) => score(head))),
    withoutSkill: mean(pairs.map(([, without]) => score(without))),
    lift: pairedInterval(differences(score)),
    extraTokens: mean(differences((trial) => tokensOf(trial.metrics.usage))),
    extraMs: mean(differences((trial) => trial.metrics.durationMs)),
    idleChecks: cases.flatMap(idleChecks),
  };
}

function score(trial: Trial): number {
  return trial.outcome === 'passed' ? 1 : 0;
}

function gradedPairs(tried: TriedCase): [Trial, Trial][] {
  const pairs = pairTrials(finalTrials(tried, 'head', 'planned'), finalTrials(tried, 'without', 'planned'));
  return pairs.filter((pair) => pair.every(isGraded));
}

/** Bonett and Price's interval. It adds one pair won by each arm, so a few pairs that agree do not look certain. */
function pairedInterval(differences: number[]): Estimate {
  const total = differences.length + 2;
  const centre = sum(differences) / total;
  const discordant = (sum(differences.map(Math.abs)) + 2) / total;
  const margin = Z_95 * Math.sqrt((discordant - centre ** 2) / total);
  return { value: mean(differences), low: Math.max(-1, centre - margin), high: Math.min(1, centre + margin) };
}

function idleChecks(tried: TriedCase): Lift['idleChecks'] {
  const trials = gradedPairs(tried).flat();
  const texts = new Set(trials[0]?.checks.filter((check) => !check.informational).map((check) => check.text));
  const passedIn = (trial: Trial, text: string): boolean => {
    const checks = trial.checks.filter((check) => check.text === text);
    return checks.length > 0 && checks.every((check) => check.outcome === 'passed');
  };
  return [...texts]
    .filter((text) => trials.every((trial) => passedIn(trial, text)))
    .map((text) => ({ suite: tried.suite, id: tried.id, text }));
}
