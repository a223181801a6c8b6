// What a repository's runs are likely to cost, before it has a history.
import { groupsOf } from '../basics/group-by.js';
import { countTrials } from '../evaluate/count-trials.js';
import { type Preparation, withPreparation } from '../evaluate/prepare.js';
import type { Settings } from '../options/schema.js';
import { forecastOf } from '../plan/forecast.js';
import type { PlannedCase } from '../plan/plan.js';
import type { Forecast } from '../record/run-events.js';
import { impliesRouting } from '../suites/suite-case.js';

/** The Action's own cap, which is also the least that is suggested. */
export const LEAST_CAP = 10;
/** The forecast is rough. */
const ROOM = 1.5;
/** Past this many, a change to a description runs only the nearest prompts. */
const MOST_ROUTED = 200;

export interface Costs {
  full: Forecast;
  /** For the skill with the median number of cases. Absent where no case would run. */
  body?: Forecast;
  description?: Forecast;
  /** In dollars. Undefined where a price is unknown. */
  cap?: number;
}

function median<T>(groups: T[][]): T[] {
  return groups.toSorted((a, b) => a.length - b.length)[Math.floor(groups.length / 2)] ?? [];
}

async function costsOf(preparation: Preparation): Promise<Costs> {
  const { plan, selection, settings, policy, forecast: full } = preparation;
  const forecast = async (cases: PlannedCase[]): Promise<Forecast | undefined> => {
    const part = { ...plan, cases };
    return cases[0] && forecastOf(part, countTrials({ ...preparation, plan: part }, policy), selection, settings);
  };
  const behavior = plan.cases.filter(({ facts }) => facts.mode === 'behavior');
  const asRouting = (planned: PlannedCase): PlannedCase => ({
    ...planned,
    facts: {
      ...planned.facts,
      mode: 'routing',
      digest: undefined,
      trigger: { expect: 'fire', skill: planned.facts.skill },
    },
  });
  const routing = [
    ...plan.cases.filter(({ facts }) => facts.mode === 'routing'),
    ...behavior.filter(impliesRouting).map(asRouting),
  ];
  const ofSkill = median(groupsOf(behavior, ({ facts }) => facts.skillPath));
  const ofCatalog = median(groupsOf(routing, ({ catalog }) => catalog?.name)).slice(0, MOST_ROUTED);
  const [body, description] = await Promise.all([forecast(ofSkill), forecast([...ofSkill, ...ofCatalog])]);
  const most = Math.max(full.costUsd ?? 0, description?.costUsd ?? 0);
  const cap = full.costUsd === null ? undefined : Math.max(LEAST_CAP, 5 * Math.ceil((most * ROOM) / 5));
  return { full, body, description, cap };
}

/** It asks no model and no server. Rejects with `SetupError` where the suites cannot be planned. */
export function estimateCosts({ root, model }: Settings): Promise<Costs> {
  return withPreparation({ root, ...(model[0] && { model }), gate: 'regression', cache: false, env: {} }, {}, costsOf);
}
