import { groupsOf } from '../basics/group-by.js';
import { isWritten, type TriedCase } from '../record/case-result.js';
import type { Trial } from '../record/trial.js';
import { type Rate, rateOf, ratesOf } from './rates.js';
import { finalTrials, isGraded } from './tally.js';

type RoutingResult = NonNullable<Trial['routing']>['result'];

/** How many trials that expected one skill got another. Null is no skill. */
export interface Confusion {
  expected: string | null;
  fired: string | null;
  count: number;
}

export interface RoutingScores {
  /** Null where no trial was graded. */
  accuracy: Rate | null;
  results: Record<RoutingResult, number>;
  /** Trials outside every rate. */
  errored: number;
  /** By name. Precision is null for a skill that never fired, and recall for one that was never expected. */
  skills: { skill: string; precision: Rate | null; recall: Rate | null }[];
  /** The cells of the confusion matrix that are not 0, largest first. */
  confusion: Confusion[];
  /** Of those, the cells where one skill took another's prompts. `count` is of trials. */
  steals: { expected: string; fired: string; count: number; prompts: number }[];
}

/** From the head's planned trials of the routing cases that the suites hold. Pass the cases of one column. */
export function routingOf(cases: readonly TriedCase[]): RoutingScores {
  const routed = cases.filter((tried) => tried.mode === 'routing' && isWritten(tried));
  const decisions = routed.flatMap(decisionsOf);
  const results = { 'correct-trigger': 0, 'true-negative': 0, missed: 0, 'wrong-skill': 0, 'false-trigger': 0 };
  for (const { result } of decisions) results[result]++;
  const confusion = confusionOf(decisions);
  const { passRate, errored } = ratesOf(routed);
  return {
    accuracy: passRate,
    results,
    errored,
    skills: skillScores(confusion),
    confusion,
    steals: confusion.flatMap(({ expected, fired, count }) => {
      if (expected === null || fired === null || expected === fired) return [];
      const taken = decisions.filter((each) => each.expected === expected && each.fired === fired);
      return { expected, fired, count, prompts: new Set(taken.map(({ tried }) => tried)).size };
    }),
  };
}

type RoutedTrial = Omit<Confusion, 'count'> & { result: RoutingResult; tried: TriedCase };

function decisionsOf(tried: TriedCase): RoutedTrial[] {
  const expected = tried.trigger?.expect === 'fire' ? tried.trigger.skill : null;
  return finalTrials(tried, 'head', 'planned')
    .filter(isGraded)
    .flatMap(({ routing }) => {
      if (!routing) return [];
      // A case that asks only one skill to stay quiet says nothing for or against another that fires.
      return [
        { tried, result: routing.result, expected, fired: routing.result === 'true-negative' ? null : routing.fired },
      ];
    });
}

function confusionOf(decisions: RoutedTrial[]): Confusion[] {
  const groups = groupsOf(decisions, ({ expected, fired }) => JSON.stringify([expected, fired]));
  const cells = groups.map((same) => ({ expected: same[0].expected, fired: same[0].fired, count: same.length }));
  return cells.sort((a, b) => b.count - a.count);
}

function skillScores(confusion: Confusion[]): RoutingScores['skills'] {
  const counts = new Map<string, { right: number; fired: number; expected: number }>();
  for (const cell of confusion) {
    for (const side of ['expected', 'fired'] as const) {
      const skill = cell[side];
      if (skill === null) continue;
      const own = counts.get(skill) ?? { right: 0, fired: 0, expected: 0 };
      own[side] += cell.count;
      if (cell.expected === cell.fired) own.right = cell.count;
      counts.set(skill, own);
    }
  }
  return [...counts]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([skill, own]) => ({
      skill,
      precision: rateOf(own.right, own.fired),
      recall: rateOf(own.right, own.expected),
    }));
}
