import { isSameModel } from '../gateway/same-model.js';
import type { PlannedColumn } from '../plan/plan.js';
import type { TrialResult } from './trial-result.js';

/** What a result says of who gave it. */
export type Credited = Pick<TrialResult, 'trial' | 'model' | 'judge' | 'cachedAt'>;

/** Later than any answer in the cache. */
const FRESH = Infinity;

/** For the agent's model and the judge: what was asked for, who answered and when. An error is credited to nobody. */
function answersIn({ agent, vendor, model, selfHosted, judge }: PlannedColumn, result: Credited) {
  if (result.trial.outcome === 'errored') return [];
  return [
    {
      asked: [agent.name, agent.version, vendor, model],
      name: result.model,
      own: selfHosted,
      at: result.cachedAt?.model,
    },
    {
      asked: [judge?.vendor, judge?.id],
      name: result.judge,
      own: judge?.upstream?.selfHosted,
      at: result.cachedAt?.judge,
    },
  ].flatMap(({ asked, name, own, at = FRESH }) =>
    name ? { asked: JSON.stringify(asked), name, selfHosted: Boolean(own), at } : [],
  );
}

/** Which model answers to each name in this run: that of the first fresh answer, and until then of the latest cached one. */
export class Answerers {
  private readonly known = new Map<string, { name: string; at: number }>();

  note(column: PlannedColumn, result: Credited): void {
    for (const { asked, name, at } of answersIn(column, result)) {
      const before = this.known.get(asked);
      if (!before || at > before.at) this.known.set(asked, { name, at });
    }
  }

  /** Says why, if the result has a cached answer that another model gave. */
  whyOutdated(column: PlannedColumn, result: Credited): string | undefined {
    for (const { asked, name, selfHosted, at } of answersIn(column, result)) {
      const now = this.known.get(asked)?.name ?? name;
      if (at !== FRESH && !isSameModel(now, name, selfHosted))
        return `Cached trials from ${name} are not used, since ${now} has answered in its place.`;
    }
    return undefined;
  }
}
