import { type Change, readChange } from '../changes/change.js';
import type { EarlierRuns } from '../journal/earlier-runs.js';
import type { TrialUsage } from '../journal/past-usage.js';
import { loadSettings } from '../options/load.js';
import { forecastOf } from '../plan/forecast.js';
import { byNearness } from '../plan/nearness.js';
import { shareOfCap } from '../plan/over-cap.js';
import type { PlannedCase } from '../plan/plan.js';
import type { Forecast } from '../record/run-events.js';
import type { Policy } from '../record/run-record.js';
import { ResultCache } from '../run/result-cache.js';
import { ArmInputs } from '../run/staging/arm-inputs.js';
import { countTrials } from './count-trials.js';
import { noteDigests } from './digests.js';
import { type Ci, type EvaluateOptions, readOptions } from './evaluate-options.js';
import { findAndSelect, type ProjectSelection } from './find-and-select.js';
import { type PlanWithAccess, planCases } from './plan-cases.js';
import { recall } from './recall.js';

/** A forecast can be out by this much, so a run that needs such a share of its cap may reach it. */
const AT_RISK = 1 / 4;

/** A run that is ready to start. Nothing has been spent, started or written to get here, so a dry run is this. */
export interface Preparation extends ProjectSelection, PlanWithAccess {
  change?: Change;
  baseBranch?: string;
  earlier: EarlierRuns;
  /** The indexes of the cases in the order in which they start. Each stage waits for the one before it. */
  stages: number[][];
  inputs: ArmInputs;
  cache: ResultCache;
  policy: Policy;
  /** What one trial of a case used in earlier runs. */
  pastUsage: Map<PlannedCase, TrialUsage | undefined>;
  forecast: Forecast;
  /** What it would use if every routing trial ended at its first request. */
  leastTokens: number;
}

function policyOf({ settings, selection: { cases, unselectedRouting } }: ProjectSelection): Policy {
  // Repeated attempts at a bot's scenario report rates, and have no gate unless one is asked for.
  const repeats = cases.some((each) => (each.case.conversation?.bot?.launch?.repeat ?? 1) > 1);
  const fallback = repeats || settings.repeat !== undefined ? 'off' : settings.base ? 'regression' : 'strict';
  const { gate = fallback, minAccuracy, baseline, protectCases, requireEvals } = settings;
  return {
    gate,
    minAccuracy,
    ...(minAccuracy && unselectedRouting ? { unselectedRouting } : {}),
    ...(protectCases && { protectCases }),
    ...(requireEvals && { requireEvals }),
    baseline,
    caseCount: cases.length,
  };
}

/** The branch that a base such as `origin/main` names, if it names one. */
function branchIn(base: string | undefined): string | undefined {
  const name = base?.replace(/^(refs\/(heads|remotes)\/)?(origin\/|upstream\/)?/, '');
  return name && !/^(HEAD|[0-9a-f]{7,64})$|[~^@]/.test(name) ? name : undefined;
}

/** Finds, selects and plans, hands the result to `use`, and then removes the base's files. Throws `SetupError`. */
export async function withPreparation<T>(
  options: EvaluateOptions,
  ci: Ci,
  use: (preparation: Preparation) => T | Promise<T>,
): Promise<T> {
  const { given } = readOptions(options);
  const { root, base } = await loadSettings(given);
  const change = base === undefined ? undefined : await readChange(root, base, { exact: ci.exactBase });
  try {
    const found = await findAndSelect(given, ci.defaults ?? {}, change);
    const planned = await planCases(found, options, ci);
    const { plan, settings } = planned;
    const inputs = new ArmInputs(found.selection.comparer);
    for (const each of plan.cases) noteDigests(each, inputs);
    const shared = plan.cases.length > 0 && settings.cache ? await ci.sharedResults?.(settings) : undefined;
    const cache = new ResultCache(planned, inputs, shared);
    const run = { ...found, ...planned, change, baseBranch: ci.baseBranch ?? branchIn(base), inputs, cache };
    const { earlier, usage } = await recall({ ...run, base: change?.base });
    const policy = policyOf(found);
    const counts = countTrials(run, policy).map((count, at) => ({ ...count, usage: usage[at] }));
    const forecast = await forecastOf(plan, counts, found.selection, settings);
    const planOnly = counts.map((count) => ({ ...count, followUps: 0 }));
    const least = await forecastOf(plan, planOnly, found.selection, { ...settings, maxToolCalls: 0 });
    const groups = byNearness(plan, found.selection);
    const stages = shareOfCap(forecast, settings) > AT_RISK ? groups : [groups.flat()];
    const pastUsage = new Map(plan.cases.map((each, at) => [each, usage[at]]));
    return await use({ ...run, earlier, pastUsage, stages, policy, forecast, leastTokens: least.tokens });
  } finally {
    await change?.dispose();
  }
}
