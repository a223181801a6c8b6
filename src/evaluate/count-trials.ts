import { digestOf } from '../basics/digest.js';
import { tryOr } from '../basics/try-or.js';
import type { Policy } from '../record/run-record.js';
import type { PreparedRun } from '../run/engine.js';
import { plannedPositions } from '../run/scheduler.js';

/** Gives each case its digest, and counts its planned trials and those that the cache holds. */
export function countTrials(run: PreparedRun, policy: Policy): { trials: number; cached: number }[] {
  const counts = [];
  for (const planned of run.plan.cases) {
    const positions = plannedPositions(planned.facts, policy);
    let cached = 0;
    // A case that cannot be staged is errored when its turn comes.
    const inputs = planned.facts.fault ? undefined : tryOr(() => run.inputs.of(planned, 'head'), undefined);
    if (inputs) {
      planned.facts.digest = digestOf(inputs.digest, inputs.gradingDigest).slice(0, 12);
      for (const position of positions) {
        const key = run.cache.keyOf({ planned, position });
        if (key && run.cache.has(key)) cached++;
      }
    }
    counts.push({ trials: positions.length, cached });
  }
  return counts;
}
