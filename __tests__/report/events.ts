import type { CaseFacts } from '../../src/record/case-result.js';
import type { Forecast, RunEvent } from '../../src/record/run-events.js';
import type { RunRecord } from '../../src/record/run-record.js';

export function forecastOf(cases: CaseFacts[], estimate = false): Forecast {
  const trials = cases.reduce((sum, each) => sum + each.plannedTrials, 0);
  const skills = [{ name: 'notes', path: 'skills/notes', why: 'its description changed' }];
  const columns = ['claude-code / model-a'];
  return { cases: cases.length, trials, cached: 0, tokens: 9000, costUsd: 0.1, columns, estimate, skills };
}

/** What a run that gave this record would have told its reporters, one trial at a time. */
export function eventsOf(record: RunRecord): RunEvent[] {
  const trials = record.cases.flatMap((result, index) =>
    result.trials.flatMap((trial): RunEvent[] => [
      { type: 'trial-started', case: index, arm: trial.arm, stage: trial.stage, index: trial.index },
      { type: 'trial-finished', case: index, trial, spent: record.usage },
    ]),
  );
  const forecast = forecastOf(record.cases, record.estimate);
  return [
    { type: 'planned', cases: record.cases, forecast, problems: record.problems },
    ...trials,
    { type: 'finished', record, output: 'out' },
  ];
}
