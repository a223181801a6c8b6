import { isSameModel } from '../gateway/same-model.js';
import { onArm, type Plan, type PlannedCase, type PlannedColumn } from '../plan/plan.js';
import type { TriedCase } from '../record/case-result.js';
import type { Reporter } from '../record/run-events.js';
import type { Policy } from '../record/run-record.js';
import type { Trial } from '../record/trial.js';
import { Answerers, type Credited } from './answerers.js';
import type { Engine } from './engine.js';
import type { ResultCache } from './result-cache.js';
import { type RunTrial, schedule } from './scheduler.js';
import type { TrialResult } from './trial-result.js';
import type { TrialRequest } from './trial-runner.js';

export interface CasesRun {
  cases: TriedCase[];
  /** By column: what its requests named, and the skills that they listed with no description. */
  seen: { model?: string; effort?: string; judge?: string; undescribed: Set<string> }[];
}

/** One attempt at a trial, without its transcript and files. */
type Attempt = Credited & Pick<TrialResult, 'effort' | 'undescribed'> & { request: TrialRequest; on: PlannedColumn };

function seenIn(attempts: Attempt[]): CasesRun['seen'][number] {
  // An errored trial may be from the wrong model, so it names the column only where no other does.
  const errored = ({ trial }: Attempt): number => Number(trial.outcome === 'errored');
  const ordered = attempts.toSorted((a, b) => errored(a) - errored(b));
  // The base arm may run on another model.
  const own = ordered.filter(({ trial }) => trial.arm !== 'base');
  return {
    model: own.find(({ model }) => model)?.model,
    effort: own.find(({ effort }) => effort)?.effort,
    judge: ordered.find(({ judge }) => judge)?.judge,
    undescribed: new Set(own.flatMap(({ trial, undescribed }) => (trial.arm === 'head' ? undescribed : []))),
  };
}

/** The history of one model says nothing of another that has come to answer to its name. */
function doubtPast({ facts: { past }, column }: PlannedCase, answerer: string | undefined): void {
  const earlier = past?.runs.at(-1)?.model;
  if (past && earlier && answerer && !isSameModel(earlier, answerer, Boolean(column.selfHosted))) past.steers = false;
}

/**
 * Asks the engine for the trials that the scheduler wants, and tells reporters of each. If cached trials turn out to be
 * another model's, it schedules again without them, and repeats no other trial.
 */
export async function runCases(
  engine: Pick<Engine, 'run' | 'spent' | 'signal'>,
  {
    plan,
    policy,
    cache,
    stages,
  }: { plan: Plan; policy: Policy; cache: Pick<ResultCache, 'ignore'>; stages?: number[][] },
  emit: Reporter,
): Promise<CasesRun> {
  const answerers = new Answerers();
  const attempts = new Map<string, Attempt>();
  const timesAsked = new Map<string, number>();
  const runTrial: RunTrial = async (at, arm, stage, index, before) => {
    const planned = before ? plan.cases[at]?.before : plan.cases[at];
    if (!planned) throw new RangeError(`The plan has no case ${at}.`);
    const place = [at, arm, stage, index, before].join();
    timesAsked.set(place, (timesAsked.get(place) ?? 0) + 1);
    const id = `${place} ${timesAsked.get(place)}`;
    const earlier = attempts.get(id);
    if (earlier) return earlier.trial;
    const position = { arm, stage, index };
    const started = before ? undefined : (): void => emit({ type: 'trial-started', case: at, ...position });
    const request = { planned, position, started };
    const { trial, model, effort, judge, cachedAt, undescribed } = await engine.run(request);
    const attempt = { trial, model, effort, judge, cachedAt, undescribed, request, on: onArm(planned, arm).column };
    attempts.set(id, attempt);
    answerers.note(attempt.on, attempt);
    if (stage === 'planned' && trial.outcome !== 'errored') doubtPast(planned, model);
    if (!before && trial.error?.kind !== 'stopped')
      emit({ type: 'trial-finished', case: at, trial, spent: engine.spent() });
    return trial;
  };
  const dropOutdated = (): Set<Trial> => {
    const [dropped, reasons] = [new Set<Trial>(), new Set<string>()];
    for (const [id, attempt] of attempts) {
      const why = answerers.whyOutdated(attempt.on, attempt);
      if (!why) continue;
      attempts.delete(id);
      cache.ignore(attempt.request);
      dropped.add(attempt.trial);
      reasons.add(why);
    }
    for (const text of reasons) emit({ type: 'message', level: 'warning', text });
    return dropped;
  };
  const facts = plan.cases.map((planned) => planned.facts);
  for (;;) {
    timesAsked.clear();
    const cases = await schedule(facts, policy, runTrial, engine.signal, stages);
    const dropped = dropOutdated();
    if (dropped.size > 0 && !engine.signal.aborted) continue;
    for (const tried of cases) {
      tried.trials = tried.trials.filter((trial) => !dropped.has(trial));
      tried.trialsBefore &&= tried.trialsBefore.filter((trial) => !dropped.has(trial));
    }
    const all = [...attempts.values()];
    const seen = plan.columns.map((_, at) => seenIn(all.filter(({ request }) => request.planned.facts.column === at)));
    return { cases, seen };
  }
}
