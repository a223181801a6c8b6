/** The test of one case against the base, as a function of counts: when it ends, and which trials it takes next. */
import type { Counts } from '../record/past.js';
import { type Belief, suspicion } from './belief.js';
import { dropEValues, type PairCounts } from './e-values.js';
import { addCounts, mean, NO_TRIALS } from './tally.js';

const FIRST_ROUND = 3;

/** The most follow-up trials that one test may take. Pairs count twice, unless a history gives cause to go on. */
export const CAP = 48;

/** How many follow-up trials an arm has had after each round. */
const ROUNDS = [FIRST_ROUND, 6, 9, 13, 18, CAP / 2, 35, CAP];

/** A test stops once its e-value falls this low. Stopping early can miss a fault, but raises no false alarm. */
const FUTILE = 0.5;

/** With this many trials lost to errors, more are unlikely to tell anything. */
const MOST_LOST = FIRST_ROUND;

/** With a history, trials go on while `suspicion` is this high, and the base is asked once it is `STRONG`. */
const SUSPECT = 1.5;
const STRONG = 10;

export interface Test {
  /** `open` needs more trials, and `unknown` lost too many to errors. */
  state: 'shown' | 'not-shown' | 'open' | 'unknown';
  evidence: number;
}

export interface RegressionTest extends Test {
  eValues: number[];
  /** Whether its next trial is of the head alone, which costs half as much as a pair. */
  screens: boolean;
}

/** A case's trials so far. */
export interface Retrial {
  /** The head's trials that have no partner. Their results chose what came next, so they are no evidence. */
  unpaired: Counts;
  /** The usable pairs under each meaning of success, of which the first is passing. */
  readings: [PairCounts, ...PairCounts[]];
  /** The follow-up trials that each arm was asked for, those lost to errors included. */
  asked: { head: number; base: number };
}

export function stateOf(
  evidence: number,
  decisive: number,
  trials: { usable: number; lost: number; capped: boolean; futile?: boolean },
): Test['state'] {
  if (evidence >= decisive) return 'shown';
  if (trials.futile ?? (evidence <= FUTILE && trials.usable >= FIRST_ROUND)) return 'not-shown';
  if (trials.lost >= MOST_LOST) return 'unknown';
  return trials.capped ? 'not-shown' : 'open';
}

export function testRetrial({ unpaired, readings, asked }: Retrial, decisive: number, belief?: Belief): RegressionTest {
  const [{ head, base }] = readings;
  const eValues = dropEValues(readings);
  const evidence = mean(eValues);
  const usable = base.passed + base.failed;
  const doubt = belief && suspicion(belief, addCounts(unpaired, head), base);
  const state = stateOf(evidence, decisive, {
    usable,
    lost: asked.base - usable,
    capped: belief ? asked.base >= CAP : 2 * asked.head >= CAP,
    futile: doubt === undefined ? undefined : doubt < SUSPECT,
  });
  const screens = doubt !== undefined && doubt < STRONG && asked.base === 0 && asked.head < FIRST_ROUND;
  return { eValues, evidence, state, screens };
}

/** How many trials the round adds to an arm that has had `done`. */
export function roundAfter(done: number): number {
  return (ROUNDS.find((count) => count > done) ?? done) - done;
}

/** Whether the history is good enough that a single failure is followed up. */
export function isReliable(belief: Belief): boolean {
  return suspicion(belief, { passed: 0, failed: 1 }, NO_TRIALS) >= SUSPECT;
}
