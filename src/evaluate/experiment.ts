// What `coverage`, `improve` and `regrade` share with a run: its forecast, consent, caps, cache and progress.
import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { SetupError } from '../basics/problem.js';
import { removeFolder } from '../files/remove-folder.js';
import type { SettingsInput } from '../options/schema.js';
import { forecastOf, type TrialCount } from '../plan/forecast.js';
import type { PlannedCase } from '../plan/plan.js';
import { broadcast } from '../record/run-events.js';
import type { Note, RunRecord } from '../record/run-record.js';
import type { Usage } from '../record/usage.js';
import { replaceFile } from '../report/write.js';
import { Engine } from '../run/engine.js';
import { Lab } from '../run/lab.js';
import { makeOutput } from '../run/output.js';
import { redactAll } from '../secrets/redact.js';
import { requireConsent, requireSetup } from './before-spending.js';
import { contextOf } from './evaluate.js';
import { type EvaluateOptions, readOptions } from './evaluate-options.js';
import { type Preparation, withPreparation } from './prepare.js';
import { reworded } from './subject.js';

/** The options of `evaluate`, less those that say what to compare and how to gate it. */
export type ExperimentOptions = Omit<
  EvaluateOptions,
  'base' | 'paths' | 'skill' | 'shard' | 'mode' | 'gate' | 'baseline' | 'trials' | 'minAccuracy' | 'summary'
>;

/** How an experiment went, whatever it found. */
export interface Spending {
  /** `cached` of the `trials` cost nothing. */
  trials: number;
  cached: number;
  usage: Usage;
  /** Why it ended early. */
  stopped?: RunRecord['stopped'];
  notes: Note[];
  /** The folder with its result and its trials' files. */
  output: string;
}

export interface Design<T> {
  /** All have one agent and model. */
  cases: PlannedCase[];
  /** The trials that each is expected to take. */
  counts: (Pick<TrialCount, 'trials'> & Partial<TrialCount>)[];
  /** It starts no agent, so it needs no key for one. */
  onlyGrades?: boolean;
  /** What narrows the meaning of its result. */
  notes?: Note[];
  /** Its `notes` are those that only the trials could give. */
  run(lab: Lab): Promise<T & { notes?: Note[] }>;
  /** Acts on the final result, before that is redacted and written. */
  finish?(result: T): Promise<void>;
}

const FIXED = { base: undefined, paths: [], shard: undefined, gate: 'off', trials: 1, baseline: false, journal: false };

/** Of several agents or models, an experiment takes the first. */
export function firstColumn(cases: PlannedCase[]): PlannedCase[] {
  return cases.filter(({ column }) => column === cases[0]?.column);
}

/** Plans, asks, and runs a design on an open engine. Its result is also written to `NAME.json`. Rejects with `SetupError`. */
export async function experiment<T>(
  name: string,
  options: ExperimentOptions,
  scope: Pick<SettingsInput, 'skill' | 'mode' | 'paths'>,
  designFor: (preparation: Preparation) => Design<T> | Promise<Design<T>>,
): Promise<T & Spending> {
  readOptions(options);
  const emit = broadcast(options.reporters ?? []);
  const given = { ...options, ...FIXED, ...scope } as EvaluateOptions;
  return withPreparation(given, { asksJudge: true }, async (found) => {
    const { settings, selection, cache, problems } = found;
    if (settings.output && existsSync(join(settings.output, 'run.json'))) {
      const message = 'The output folder holds a run, whose trials would be overwritten.';
      throw SetupError.of('output', message, 'Give another, or none.');
    }
    const design = await designFor(found);
    const plan = { columns: [...new Set(design.cases.map(({ column }) => column))], cases: design.cases };
    const counts = design.cases.map((planned, at): TrialCount => {
      const { trials = 0, ...rest } = design.counts[at] ?? {};
      const holds = (index: number): boolean =>
        cache.holds({ planned, position: { arm: 'head', stage: 'planned', index } });
      const cached = !design.onlyGrades && planned.facts.digest ? [0, 1].filter(holds).length : 0;
      return { trials, cached: Math.min(trials, cached), followUps: 0, usage: found.pastUsage.get(planned), ...rest };
    });
    const forecast = await forecastOf(plan, counts, { ...selection, skills: [] }, settings);
    const least = await forecastOf(plan, counts, selection, { ...settings, maxToolCalls: 0 });
    const preparation = { ...found, plan, forecast, leastTokens: least.tokens };
    if (!design.onlyGrades) await requireSetup(preparation);
    emit({ type: 'planned', cases: plan.cases.map(({ facts }) => facts), forecast, problems });
    await requireConsent(preparation, options.confirm);

    const output = await makeOutput(settings, { startedAt: new Date().toISOString(), id: randomUUID() }, name);
    const context = contextOf(preparation, options, output, emit);
    const [[result, tally], summary] = await Engine.open(preparation, context, (engine) =>
      Lab.open(engine, preparation, emit, design.run),
    ).catch(async (error: unknown) => {
      if (!settings.output) await removeFolder(output);
      throw error;
    });
    const isOneOfSeveral = !design.onlyGrades && (settings.agent.length > 1 || settings.model.length > 1);
    const notes = [
      ...(design.notes ?? []),
      ...(result.notes ?? []),
      ...(isOneOfSeveral ? [FIRST_ONLY] : []),
      ...summary.notes,
      ...(forecast.estimate ? [ESTIMATE] : []),
    ];
    const { usage, stopped, setupError } = summary;
    await design.finish?.(result);
    const whole = { ...redactAll({ ...result, ...tally, usage, stopped, notes }, context.redact), output };
    await replaceFile(join(output, `${name}.json`), [`${JSON.stringify(whole, null, 2)}\n`]);
    if (setupError) throw setupError;
    return whole;
  }).catch(async (error: unknown) => {
    if (!(error instanceof SetupError)) throw error;
    const problems = await Promise.all(error.problems.map((each) => reworded(each, readOptions(given).given)));
    throw problems.every((each) => error.problems.includes(each)) ? error : new SetupError(problems);
  });
}

const FIRST_ONLY = {
  code: 'first-only',
  message: 'Of the agents and models that were given, only the first was used.',
};
const ESTIMATE = { code: 'estimate', message: 'The offline model made this, so it is an estimate and no evaluation.' };
