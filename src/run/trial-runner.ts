import type { SkillEdits } from '../plan/inputs/skill-edits.js';
import type { PlannedCase } from '../plan/plan.js';
import type { TrialPosition } from '../record/trial.js';
import type { HashedInputs } from './staging/arm-inputs.js';
import type { TrialLog } from './trial-log.js';
import type { TrialResult } from './trial-result.js';

/** One trial, as the engine is asked for it. */
export interface TrialRequest {
  planned: PlannedCase;
  position: TrialPosition;
  /** Changes to the arm's skills. */
  edits?: SkillEdits;
  /** An agent's finished work, to be graded in place of a new trial. */
  kept?: TrialResult;
  /** Called when the trial has stopped waiting for its turn. */
  started?(): void;
}

/** A trial that the cache could not answer. */
export interface ActiveTrial extends TrialRequest {
  inputs: HashedInputs;
  log: TrialLog;
  /** The absolute path of its output folder. */
  folder: string;
  /** An earlier result whose checks have changed. The agent's work is taken from it and only graded. */
  regrade?: TrialResult;
}

/** Runs one kind of trial: routing, behavior (with conversations and targets) or bots. */
export interface TrialRunner {
  /** A `SetupError` stops the run. Any other rejection makes this trial `errored`. */
  run(trial: ActiveTrial): Promise<TrialResult>;
  close(): Promise<void>;
}
