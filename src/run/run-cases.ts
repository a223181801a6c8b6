import type { Plan } from '../plan/plan.js';
import type { TriedCase } from '../record/case-result.js';
import type { Reporter } from '../record/run-events.js';
import type { Policy } from '../record/run-record.js';
import type { Engine } from './engine.js';
import { type RunTrial, schedule } from './scheduler.js';

export interface CasesRun {
  cases: TriedCase[];
  /** By column: what its requests named, and the skills that they listed with no description. */
  seen: { model?: string; effort?: string; judge?: string; undescribed: Set<string> }[];
}

/** Asks the engine for the trials that the scheduler wants, and tells reporters of each. */
export async function runCases(engine: Engine, plan: Plan, policy: Policy, emit: Reporter): Promise<CasesRun> {
  const seen: CasesRun['seen'] = plan.columns.map(() => ({ undescribed: new Set() }));
  const runTrial: RunTrial = async (at, arm, stage, index, before) => {
    const planned = before ? plan.cases[at]?.before : plan.cases[at];
    const column = planned && seen[planned.facts.column];
    if (!planned || !column) throw new RangeError(`The plan has no case ${at}.`);
    const position = { arm, stage, index };
    if (before) return (await engine.run({ planned, position })).trial;
    const started = (): void => emit({ type: 'trial-started', case: at, ...position });
    const { trial, model, effort, judge, undescribed } = await engine.run({ planned, position, started });
    // The base arm may run on another model.
    if (arm !== 'base') column.model ??= model;
    if (arm !== 'base') column.effort ??= effort;
    column.judge ??= judge;
    if (arm === 'head') for (const name of undescribed) column.undescribed.add(name);
    if (trial.error?.kind !== 'stopped') emit({ type: 'trial-finished', case: at, trial, spent: engine.spent() });
    return trial;
  };
  const facts = plan.cases.map((planned) => planned.facts);
  return { cases: await schedule(facts, policy, runTrial, engine.signal), seen };
}
