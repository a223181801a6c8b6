import { SetupError } from '../basics/problem.js';
import type { Model } from '../models/model.js';
import type { PlannedCase } from '../plan/plan.js';
import type { Reporter } from '../record/run-events.js';
import { type Stage, wasStopped } from '../record/trial.js';
import { Answerers } from './answerers.js';
import type { Engine, PreparedRun } from './engine.js';
import type { ResultCache } from './result-cache.js';
import { ATTEMPTS } from './scheduler.js';
import type { TrialResult } from './trial-result.js';
import type { TrialRequest } from './trial-runner.js';

/** What one trial has in place of the skill as it is. */
export interface Variant extends Pick<TrialRequest, 'edits' | 'kept'> {
  /** For the progress display. */
  label?: string;
  /** Trials of one stage never stand in for those of the other. */
  stage?: Stage;
}

/** What is remembered of a trial: all but its files and its raw output. */
export type Observation = Pick<TrialResult, 'trial' | 'transcript'>;

type Attempt = Observation & Pick<TrialResult, 'model' | 'judge' | 'cachedAt'> & { request: TrialRequest };

/** Lends an open engine to code that chooses its own trials. The same choices find the same results in the cache. */
export class Lab {
  readonly signal: AbortSignal;
  readonly cache: ResultCache;
  private readonly answerers = new Answerers();
  private readonly attempts = new Map<string, Attempt>();
  private readonly timesAsked = new Map<string, number>();
  private readonly shown: number[] = [];

  /** If cached trials turn out to be another model's, `use` is called again without them, and no other trial is repeated. */
  static async open<T>(
    engine: Engine,
    prepared: PreparedRun,
    emit: Reporter,
    use: (lab: Lab) => Promise<T>,
  ): Promise<[T, { trials: number; cached: number }]> {
    const lab = new Lab(engine, prepared, emit);
    let result = await use(lab);
    while (lab.dropOutdated() && !engine.signal.aborted) result = await use(lab);
    const trials = [...lab.attempts.values()].map(({ trial }) => trial).filter((trial) => !wasStopped(trial));
    return [result, { trials: trials.length, cached: trials.filter(({ cached }) => cached).length }];
  }

  private constructor(
    private readonly engine: Engine,
    private readonly prepared: PreparedRun,
    private readonly emit: Reporter,
  ) {
    this.signal = engine.signal;
    this.cache = prepared.cache;
  }

  /** The next trial of a case with this variant. One that errs is tried again, as in a run. */
  async run(at: number, { label, stage = 'planned', edits, kept }: Variant = {}): Promise<Observation> {
    const planned = this.caseAt(at);
    const series = [at, stage, edits?.id].join();
    const index = this.timesAsked.get(series) ?? 0;
    this.timesAsked.set(series, index + 1);
    const earlier = this.attempts.get(`${series} ${index}`);
    if (earlier) return earlier;
    const shown = { arm: 'head', stage: 'planned', index: this.shown[at] ?? 0 } as const;
    this.shown[at] = shown.index + 1;
    const started = (): void => this.emit({ type: 'trial-started', case: at, ...shown });
    const arm = kept?.trial.arm === 'without' ? 'without' : 'head';
    const request: TrialRequest = { planned, position: { arm, stage, index }, edits, kept, started };
    for (let tries = 1; ; tries++) {
      const { trial, transcript, model, judge, cachedAt } = await this.engine.run(request);
      if (!wasStopped(trial)) {
        const spent = this.engine.spent();
        this.emit({ type: 'trial-finished', case: at, trial: { ...trial, ...shown }, spent, variant: label });
      }
      if (trial.error && trial.error.kind !== 'timeout' && tries < ATTEMPTS[trial.error.kind]) continue;
      const attempt = { trial, transcript, model, judge, cachedAt, request: { ...request, kept: undefined } };
      this.attempts.set(`${series} ${index}`, attempt);
      if (!kept) this.answerers.note(planned.column, attempt);
      return attempt;
    }
  }

  /** The judge's model, to be asked something else. Rejects with `SetupError` where there is none. */
  async model(remedy: string): Promise<Model> {
    const model = await this.engine.judgeOf(this.caseAt(0).column);
    if (!model) throw SetupError.of('no-key', 'There is no model to ask.', remedy);
    return model;
  }

  private caseAt(at: number): PlannedCase {
    const planned = this.prepared.plan.cases[at];
    if (!planned) throw new RangeError(`The plan has no case ${at}.`);
    return planned;
  }

  private dropOutdated(): boolean {
    const reasons = new Set<string>();
    for (const [id, attempt] of this.attempts) {
      const why = this.answerers.whyOutdated(attempt.request.planned.column, attempt);
      if (!why) continue;
      this.attempts.delete(id);
      this.cache.ignore(attempt.request);
      reasons.add(why);
    }
    for (const text of reasons) this.emit({ type: 'message', level: 'warning', text });
    this.timesAsked.clear();
    return reasons.size > 0;
  }
}
