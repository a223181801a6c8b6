import type { TrialCount } from '../plan/forecast.js';
import type { Policy } from '../record/run-record.js';
import type { PreparedRun } from '../run/engine.js';
import { plannedPositions } from '../run/scheduler.js';
import { expectedFollowUps } from '../verdict/rehearsal.js';

/** Counts each case's planned trials, those that the cache holds, and the follow-up trials that it is likely to need. */
export function countTrials({ plan, cache }: PreparedRun, policy: Policy): TrialCount[] {
  const followUps = expectedFollowUps(
    plan.cases.map(({ facts }) => facts),
    policy,
  );
  return plan.cases.map((planned, at) => {
    const positions = plannedPositions(planned.facts, policy);
    const cached = planned.facts.digest ? positions.filter((position) => cache.holds({ planned, position })).length : 0;
    return { trials: positions.length, cached, followUps: cached === positions.length ? 0 : (followUps[at] ?? 0) };
  });
}
