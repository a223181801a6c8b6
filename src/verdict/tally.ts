import type { TriedCase } from '../record/case-result.js';
import type { Counts } from '../record/past.js';
import type { Arm, Outcome, Stage, Trial } from '../record/trial.js';

export type Tally = Record<Outcome, number> & {
  /** Passed or failed. */
  graded: number;
};

/** The last attempt at each trial of one arm and stage. An attempt that was retried is left out. */
export function finalTrials(tried: Pick<TriedCase, 'trials'>, arm: Arm, stage: Stage): Trial[] {
  const byIndex = new Map<number, Trial>();
  for (const trial of tried.trials) {
    if (trial.arm === arm && trial.stage === stage) byIndex.set(trial.index, trial);
  }
  return [...byIndex.values()];
}

/** The trials of two arms that have the same index. */
export function pairTrials(first: readonly Trial[], second: readonly Trial[]): [Trial, Trial][] {
  const byIndex = new Map(second.map((trial) => [trial.index, trial]));
  return first.flatMap((trial): [Trial, Trial][] => {
    const partner = byIndex.get(trial.index);
    return partner ? [[trial, partner]] : [];
  });
}

export function tally(results: readonly { outcome: Outcome }[]): Tally {
  const counts = { passed: 0, failed: 0, errored: 0, ungraded: 0, graded: 0 };
  for (const { outcome } of results) counts[outcome]++;
  counts.graded = counts.passed + counts.failed;
  return counts;
}

export const NO_TRIALS: Counts = { passed: 0, failed: 0 };

export function addCounts(first: Counts, second: Counts): Counts {
  return { passed: first.passed + second.passed, failed: first.failed + second.failed };
}

export function totalOf(counts: readonly Counts[]): Counts {
  return counts.reduce(addCounts, NO_TRIALS);
}

export function mostlyFail(trials: readonly Trial[]): boolean {
  const { passed, failed } = tally(trials);
  return failed > passed;
}

export function isGraded({ outcome }: { outcome: Outcome }): boolean {
  return outcome === 'passed' || outcome === 'failed';
}

export function timedOut(trial: Trial): boolean {
  return trial.outcome === 'errored' && trial.error?.kind === 'timeout';
}

export function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

export function mean(values: readonly number[]): number {
  return sum(values) / values.length;
}
