import { groupsOf } from '../basics/group-by.js';
import type { Problem } from '../basics/problem.js';
import type { EvaluateOptions } from '../evaluate/evaluate-options.js';
import { withPreparation } from '../evaluate/prepare.js';
import { labelOf } from '../plan/plan.js';
import type { CaseFacts } from '../record/case-result.js';
import type { Forecast } from '../record/run-events.js';
import type { Note, Policy } from '../record/run-record.js';
import { sensitivityOf } from '../verdict/sensitivity.js';

/** What `plan --json` prints. */
export interface RunPlan extends Forecast {
  gate: Policy['gate'];
  /** Each case in each column. `fault` says why one cannot be run. */
  selected: (Pick<CaseFacts, 'skill' | 'suite' | 'id' | 'mode' | 'column' | 'implied'> & {
    trials: number;
    fault?: string;
  })[];
  /** For each agent and model, a few sentences on what these cases would catch. */
  catches?: string[];
  notes: Note[];
  problems: Problem[];
}

/** What `evaluate` would run with the same options, and what that would cost. Rejects with `SetupError`. */
export function plan(options: EvaluateOptions = {}): Promise<RunPlan> {
  return withPreparation(options, {}, ({ forecast, policy, plan: { cases }, selection, problems }) => {
    const selected = cases.map(({ facts: { skill, suite, id, mode, column, implied, plannedTrials, fault } }) => ({
      ...{ skill, suite, id, mode, column, implied },
      trials: plannedTrials,
      ...(fault && { fault: fault.message }),
    }));
    const catches = groupsOf(cases, ({ facts }) => facts.column).flatMap((same) => {
      const sentences = sensitivityOf(
        same.map(({ facts }) => facts),
        policy.caseCount,
      );
      const label = forecast.columns.length > 1 ? `With ${labelOf(same[0].column)}: ` : '';
      return sentences && !forecast.estimate ? label + sentences : [];
    });
    return { ...forecast, gate: policy.gate, selected, catches, notes: selection.notes, problems };
  });
}
