import type { RunRecord } from '../record/run-record.js';
import type { Arm, Outcome } from '../record/trial.js';
import { columnName } from '../report/format.js';
import { successorOf } from './agreement.js';

/** A trial whose outcome, or that of one of its checks, is now another. */
export interface Change {
  suite: string;
  id: string;
  /** The agent and model, in a run that has several. */
  column?: string;
  arm: Arm;
  /** An index into the case's trials. */
  trial: number;
  before: Outcome;
  after: Outcome;
  /** A check that was added has no `before`, and one that was removed no `after`. A reworded one `replaces` its old words. */
  checks: { text: string; replaces?: string; before?: Outcome; after?: Outcome; reason?: string }[];
}

export function changesBetween(before: RunRecord, after: RunRecord): Change[] {
  return before.cases.flatMap(({ suite, id, column, trials }, at) =>
    trials.flatMap((old, trial): Change[] => {
      const now = after.cases[at]?.trials[trial] ?? old;
      const pairs = old.checks.map((check, index) => [check, successorOf(index, old.checks, now.checks)] as const);
      const added = now.checks.filter((check) => !pairs.some(([, successor]) => successor === check));
      const checks = [...pairs, ...added.map((check) => [undefined, check] as const)]
        .filter(([then, today]) => then?.outcome !== today?.outcome)
        .map(([then, today]) => ({
          text: (today ?? then)?.text ?? '',
          ...(then && today && then.text !== today.text && { replaces: then.text }),
          before: then?.outcome,
          after: today?.outcome,
          reason: today?.reason,
        }));
      if (now === old || (checks.length === 0 && now.outcome === old.outcome)) return [];
      const named = before.columns.length > 1 && { column: columnName(before.columns[column]) };
      return [{ suite, id, ...named, arm: old.arm, trial, before: old.outcome, after: now.outcome, checks }];
    }),
  );
}
