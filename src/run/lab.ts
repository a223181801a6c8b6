import { someOf } from '../basics/phrases.js';
import { SetupError } from '../basics/problem.js';
import { tryOr } from '../basics/try-or.js';
import type { Model } from '../models/model.js';
import { Fingerprints } from '../plan/inputs/fingerprints.js';
import type { TrialInputs } from '../plan/inputs/trial-inputs.js';
import type { PlannedCase } from '../plan/plan.js';
import type { Reporter } from '../record/run-events.js';
import type { Note } from '../record/run-record.js';
import { type Stage, TrialError, wasStopped } from '../record/trial.js';
import { Answerers } from './answerers.js';
import type { Engine, PreparedRun } from './engine.js';
import type { ResultCache } from './result-cache.js';
import { ATTEMPTS } from './scheduler.js';
import { TrialLog } from './trial-log.js';
import { erroredResult, type TrialResult } from './trial-result.js';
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
  private readonly changed = new Set<string>();

  /** If cached trials turn out to be another model's, `use` is called again without them, and no other trial is repeated. */
  static async open<T>(
    engine: Engine,
    prepared: PreparedRun,
    emit: Reporter,
    use: (lab: Lab) => Promise<T>,
  ): Promise<[T, { trials: number; cached: number; notes: Note[] }]> {
    const lab = new Lab(engine, prepared, emit);
    let result = await use(lab);
    while (lab.dropOutdated() && !engine.signal.aborted) result = await use(lab);
    const trials = [...lab.attempts.values()].map(({ trial }) => trial).filter((trial) => !wasStopped(trial));
    const message = `${someOf([...lab.changed])} changed while this ran, so later trials could not tell. Run it again.`;
    const notes = lab.changed.size > 0 ? [{ code: 'files-changed', message }] : [];
    return [result, { trials: trials.length, cached: trials.filter(({ cached }) => cached).length, notes }];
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
      const spoilt = this.spoilt(request);
      if (spoilt) return spoilt;
      const ran = await this.engine.run(request);
      const late = ran.trial.cached ? undefined : this.spoilt(request);
      if (late) await this.expire(request, ran);
      const { trial, transcript, model, judge, cachedAt } = late ?? ran;
      if (!wasStopped(trial)) {
        const spent = this.engine.spent();
        this.emit({ type: 'trial-finished', case: at, trial: { ...trial, ...shown }, spent, variant: label });
      }
      if (!late && trial.error && trial.error.kind !== 'timeout' && tries < ATTEMPTS[trial.error.kind]) continue;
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

  /** An error in place of a behavior trial whose files have changed, since each trial copies them from the checkout. */
  private spoilt({ planned, position, edits, kept }: TrialRequest): TrialResult | undefined {
    if (kept || planned.facts.mode !== 'behavior') return undefined;
    const inputs = tryOr(() => this.prepared.inputs.of(planned, position.arm, edits), undefined);
    const file = inputs && changedFile(inputs);
    if (!file) return undefined;
    this.changed.add(file);
    return erroredResult({ position, log: new TrialLog() }, new TrialError('crash', `${file} changed meanwhile.`));
  }

  /** The engine has cached the result under the key of the files as they were. */
  private async expire(request: TrialRequest, result: TrialResult): Promise<void> {
    const key = this.cache.keyOf(request);
    if (key) await this.cache.write(key, { ranAt: 0, grading: '', result });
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

/** A file of these inputs that is no longer as it was when they were hashed. */
function changedFile({ parts, contents }: TrialInputs): string | undefined {
  const now = new Fingerprints((file) => contents.evals.isJournal(file));
  // Trials may write to what is mounted.
  const files = Object.values({ ...parts, mounted: undefined }).flatMap((part) => part?.files?.flat() ?? []);
  const copies = files.filter((file) => 'from' in file);
  return copies.find((file) => !tryOr(() => now.of(file) === contents.fingerprints.of(file), false))?.path;
}
