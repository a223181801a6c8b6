import { isSameModel } from '../gateway/same-model.js';
import type { PlannedColumn } from '../plan/plan.js';
import type { TrialResult } from './trial-result.js';

/** What a result says of who gave it. */
export type Credited = Pick<TrialResult, 'trial' | 'model' | 'judge'>;

/** For the agent's model and the judge: what was asked for, and who answered. An error is credited to nobody. */
function answersIn({ agent, vendor, model, selfHosted, judge }: PlannedColumn, result: Credited) {
  if (result.trial.outcome === 'errored') return [];
  return [
    { asked: [agent.name, agent.version, vendor, model], name: result.model, own: selfHosted },
    { asked: [judge?.vendor, judge?.id], name: result.judge, own: judge?.upstream?.selfHosted },
  ].flatMap(({ asked, name, own }) => (name ? { asked: JSON.stringify(asked), name, selfHosted: Boolean(own) } : []));
}

/** Which model answers to each name in this run: that of the first fresh trial, and until then of the first cached one. */
export class Answerers {
  private readonly known = new Map<string, { name: string; cached?: boolean }>();

  note(column: PlannedColumn, result: Credited): void {
    const { cached } = result.trial;
    for (const { asked, name } of answersIn(column, result)) {
      const before = this.known.get(asked);
      if (!before || (before.cached && !cached)) this.known.set(asked, { name, cached });
    }
  }

  /** Says why, if the result is cached and another model gave it. */
  whyOutdated(column: PlannedColumn, result: Credited): string | undefined {
    for (const { asked, name, selfHosted } of result.trial.cached ? answersIn(column, result) : []) {
      const now = this.known.get(asked)?.name ?? name;
      if (!isSameModel(now, name, selfHosted))
        return `Cached trials from ${name} are not used, since ${now} has answered in its place.`;
    }
    return undefined;
  }
}
