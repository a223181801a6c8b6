import type { CaseFacts } from '../../record/case-result.js';
import type { Forecast, RunEvent } from '../../record/run-events.js';
import type { Outcome, TrialPosition } from '../../record/trial.js';
import { NO_USAGE, type Usage } from '../../record/usage.js';

export interface CaseProgress {
  facts: CaseFacts;
  /** In the order in which they started. One that is still running has no outcome. */
  trials: (TrialPosition & { outcome?: Outcome })[];
  startedAt?: number;
  endedAt?: number;
}

/** How far a run has come, as its events tell. */
export class Progress {
  readonly cases: CaseProgress[];
  readonly forecast: Forecast;
  spent: Usage = NO_USAGE;
  private startedAt?: number;
  /** Finished trials that were not cached: only they say anything about the pace. */
  private timed = 0;

  constructor(cases: CaseFacts[], forecast: Forecast) {
    this.cases = cases.map((facts) => ({ facts, trials: [] }));
    this.forecast = forecast;
  }

  apply(event: Extract<RunEvent, { case: number }>, now: number): void {
    const row = this.cases[event.case];
    if (!row) return;
    this.startedAt ??= now;
    row.startedAt ??= now;
    const { arm, stage, index } = event.type === 'trial-started' ? event : event.trial;
    // A retry takes the place of the trial that errored.
    const earlier = row.trials.findIndex((each) => each.arm === arm && each.stage === stage && each.index === index);
    const outcome = event.type === 'trial-finished' ? event.trial.outcome : undefined;
    row.trials[earlier < 0 ? row.trials.length : earlier] = { arm, stage, index, outcome };
    if (event.type === 'trial-started') return;
    row.endedAt = now;
    this.spent = event.spent;
    if (!event.trial.cached) this.timed++;
  }

  elapsed(now: number): number {
    return now - (this.startedAt ?? now);
  }

  /** `total` grows as the gate adds follow-up trials. */
  tally(): Record<Outcome | 'done' | 'total', number> {
    const tally = { passed: 0, failed: 0, errored: 0, ungraded: 0, done: 0, total: this.forecast.trials };
    for (const { arm, stage, outcome } of this.cases.flatMap((row) => row.trials)) {
      if (stage === 'follow-up') tally.total++;
      if (outcome) tally.done++;
      if (outcome && arm === 'head' && stage === 'planned') tally[outcome]++;
    }
    return { ...tally, total: Math.max(tally.total, tally.done) };
  }

  /** At the pace so far; undefined until there is one. */
  timeLeft(trialsLeft: number, now: number): number | undefined {
    return this.timed > 0 ? (this.elapsed(now) / this.timed) * trialsLeft : undefined;
  }
}
