// What the page is given. `../data.ts` writes it.
import type { Arm, CheckResult, Outcome, Stage, Trial } from '../../../record/trial.js';
import type { Tone } from '../../outline/blocks.js';
import type { TrialFolder } from '../trial-folder.js';

/** A case in the grid. */
export interface Row {
  /** Its place in the record. */
  index: number;
  owner: string;
  id: string;
  name?: string;
  prompt: string;
  mode: string;
  traits: string;
  standing: string;
  tone: Tone;
  /** Whether it did not hold, whatever that means for the verdict. */
  failed: boolean;
  /** The cells of the routing matrix that count it. */
  cells?: string[];
  /** One that was `stopped` is in no count and is not shown. It is here because marks name a trial by its place. */
  trials: { arm: Arm; stage: Stage; outcome: Outcome; stopped?: true }[];
}

export interface Run {
  id: string;
  /** What each arm is called. */
  arms: Record<Arm, string>;
  rows: Row[];
}

export interface ShownTrial
  extends TrialFolder,
    Pick<Trial, 'outcome' | 'error' | 'conversation' | 'answer' | 'folder' | 'review'> {
  title: string;
  metrics: string;
  checks: CheckResult[];
  routing?: string;
  stderr?: string;
}

export interface Details {
  prompt: string;
  place: string;
  expected?: string;
  grounds: string;
  command: string;
  trials: ShownTrial[];
}

const textOf = (id: string): string => document.getElementById(id)?.textContent ?? '';

export const run: Run = JSON.parse(textOf('run'));
let detailLines: string[] | undefined;

export function detailsOf(row: Row): Details {
  detailLines ??= textOf('details').split('\n');
  return JSON.parse(detailLines[run.rows.indexOf(row)] ?? '');
}
