import { type Change, readChange } from '../changes/change.js';
import { loadSettings } from '../options/load.js';
import { forecastOf } from '../plan/forecast.js';
import type { Forecast } from '../record/run-events.js';
import type { Policy } from '../record/run-record.js';
import { ResultCache } from '../run/result-cache.js';
import { ArmInputs } from '../run/staging/arm-inputs.js';
import { countTrials } from './count-trials.js';
import { type Ci, type EvaluateOptions, readOptions } from './evaluate-options.js';
import { findAndSelect, type ProjectSelection } from './find-and-select.js';
import { type PlanWithAccess, planCases } from './plan-cases.js';

/** A run that is ready to start. Nothing has been spent, started or written to get here, so a dry run is this. */
export interface Preparation extends ProjectSelection, PlanWithAccess {
  change?: Change;
  inputs: ArmInputs;
  cache: ResultCache;
  policy: Policy;
  forecast: Forecast;
  /** What it would use if every routing trial ended at its first request. */
  leastTokens: number;
}

function policyOf({ settings, selection: { cases } }: ProjectSelection): Policy {
  // Repeated attempts at a bot's scenario report rates, and have no gate unless one is asked for.
  const repeats = cases.some((each) => (each.case.conversation?.bot?.launch?.repeat ?? 1) > 1);
  const fallback = repeats || settings.repeat !== undefined ? 'off' : settings.base ? 'regression' : 'strict';
  const { gate = fallback, minAccuracy, baseline, protectCases } = settings;
  return { gate, minAccuracy, ...(protectCases && { protectCases }), baseline, caseCount: cases.length };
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
    const run = { ...found, ...planned, change, inputs, cache: new ResultCache(planned, inputs) };
    const policy = policyOf(found);
    const counts = countTrials(run, policy);
    const forecast = await forecastOf(plan, counts, found.selection, settings);
    const least = await forecastOf(plan, counts, found.selection, { ...settings, maxToolCalls: 0 });
    return await use({ ...run, policy, forecast, leastTokens: least.tokens });
  } finally {
    await change?.dispose();
  }
}
