import { type CaseFacts, isWritten, type TriedCase } from '../record/case-result.js';
import type { Policy } from '../record/run-record.js';
import type { Trial } from '../record/trial.js';
import { decisiveAt, dropEValues, failingEvidence } from './e-values.js';
import { outcomeOf } from './outcome.js';
import { finalTrials, isGraded, mean, mostlyFail, pairTrials, tally, timedOut } from './tally.js';

const FIRST_ROUND = 3;

/** The most follow-up trials that one test may take: pairs count twice. */
const CAP = 48;

/** How many follow-up trials an arm has had after each round. */
const ROUNDS = [FIRST_ROUND, 6, 9, 13, 18, CAP / 2, 35, CAP];

/** A test stops once its e-value falls this low. Stopping early can miss a fault, but raises no false alarm. */
const FUTILE = 0.5;

/** With this many trials lost to errors, more are unlikely to tell anything. */
const MOST_LOST = FIRST_ROUND;

/** The trials that tell whether an edited case failed before the edit too. */
export const TRIALS_BEFORE = 5;

export interface Test {
  /** `open` needs more trials, and `unknown` lost too many to errors. */
  state: 'shown' | 'not-shown' | 'open' | 'unknown';
  evidence: number;
}

/** The statistical tests for a case that failed or timed out. Both are absent if it passed, or cannot block. */
export interface Tests {
  /** Does the head do worse than the base? */
  regression?: Test & { eValues: number[] };
  /** Does a new or edited case fail more often than not? */
  failing?: Test;
}

/** Whether a failure of this case is compared with the base. If so, a time-out is a result and is not retried. */
export function isCompared(facts: CaseFacts, policy: Policy): boolean {
  return followsUp(facts, policy) && facts.comparable;
}

/** A former case can fail only as a regression, so it is compared under the strict gate too. */
function followsUp({ former, purpose }: CaseFacts, { gate }: Policy): boolean {
  return purpose !== 'capability' && (gate === 'regression' || (gate === 'strict' && former !== undefined));
}

export function testsOf(tried: TriedCase, policy: Policy): Tests {
  if (!followsUp(tried, policy)) return {};
  const failed = outcomeOf(tried) === 'failed';
  const slow = tried.trials.some((trial) => trial.arm === 'head' && trial.stage === 'planned' && timedOut(trial));
  const isNew = isWritten(tried) && (tried.change !== 'unchanged' || !tried.comparable);
  const decisive = decisiveAt(policy.caseCount);
  return {
    regression:
      tried.comparable && (failed || slow) && !hooksNeedHead(tried) ? regressionTest(tried, slow, decisive) : undefined,
    failing: isNew && failed ? failingTest(tried, decisive) : undefined,
  };
}

/** The follow-up trials that a case needs next, all of which can run at once. */
export function nextRound(tried: TriedCase, policy: Policy): Pick<Trial, 'arm' | 'index'>[] {
  const { regression, failing } = testsOf(tried, policy);
  if (regression?.state === 'shown' || failing?.state === 'shown') return [];
  if (regression?.state !== 'open' && failing?.state !== 'open') return [];
  const arms = regression?.state === 'open' ? (['head', 'base'] as const) : (['head'] as const);
  const done = finalTrials(tried, 'head', 'follow-up').length;
  const goal = ROUNDS.find((count) => count > done) ?? done;
  return Array.from({ length: goal - done }, (_, step) => arms.map((arm) => ({ arm, index: done + step }))).flat();
}

/** Whether most follow-up trials failed on both arms. */
export function failsOnBothArms(tried: TriedCase): boolean {
  return (['base', 'head'] as const).every((arm) => mostlyFail(finalTrials(tried, arm, 'follow-up')));
}

/** Whether the case would block as edited and failing, unless it turns out to have failed before the edit. */
export function needsTrialsBefore(tried: TriedCase, policy: Policy): boolean {
  const { regression, failing } = testsOf(tried, policy);
  if (tried.change !== 'edited' || failing?.state !== 'shown' || regression?.state === 'shown') return false;
  return failsOnBothArms(tried) || hooksNeedHead(tried);
}

/** Whether an edited case's hooks crash on the base alone, as when they follow a rename in the skill's code. */
function hooksNeedHead(tried: TriedCase): boolean {
  const bases = finalTrials(tried, 'base', 'follow-up');
  const crashed = bases.length > 0 && bases.every(({ error }) => error?.kind === 'hook');
  // An implied case has no other test, so its failure would go unnoticed.
  return tried.change === 'edited' && !tried.implied && crashed && outcomeOf(tried) === 'failed';
}

/** It reads follow-up trials alone: the planned one is known to have failed, and would count against any head. */
function regressionTest(tried: TriedCase, slow: boolean, decisive: number): Tests['regression'] {
  const heads = finalTrials(tried, 'head', 'follow-up').map(asFarAsDecided);
  const bases = finalTrials(tried, 'base', 'follow-up').map(asFarAsDecided);
  // A time-out counts on both arms alike, or a case that is slow on both would look worse on the head.
  const pairs = pairTrials(bases, heads).filter((pair) => pair.every((trial) => isGraded(trial) || timedOut(trial)));
  const successes = slow ? [hasPassed, isGraded] : [hasPassed];
  const eValues = dropEValues(
    successes.map((success) => pairs.map(([base, head]) => ({ base: success(base), head: success(head) }))),
  );
  const evidence = mean(eValues);
  const trials = { usable: pairs.length, lost: bases.length - pairs.length, capped: 2 * heads.length >= CAP };
  const state = stateOf(evidence, decisive, trials);
  return { eValues, evidence, state: state === 'not-shown' && !bases.some(isGraded) ? 'unknown' : state };
}

/** It counts the planned trials too. The test starts at the first trial, so including them adds no bias. */
function failingTest(tried: TriedCase, decisive: number): Test {
  const followUps = finalTrials(tried, 'head', 'follow-up');
  const { passed, failed, graded } = tally([...finalTrials(tried, 'head', 'planned'), ...followUps]);
  const evidence = failingEvidence(passed, failed);
  const lost = followUps.filter((trial) => !isGraded(trial)).length;
  return { evidence, state: stateOf(evidence, decisive, { usable: graded, lost, capped: followUps.length >= CAP }) };
}

function stateOf(
  evidence: number,
  decisive: number,
  trials: { usable: number; lost: number; capped: boolean },
): Test['state'] {
  if (evidence >= decisive) return 'shown';
  if (evidence <= FUTILE && trials.usable >= FIRST_ROUND) return 'not-shown';
  if (trials.lost >= MOST_LOST) return 'unknown';
  return trials.capped ? 'not-shown' : 'open';
}

/** A check that only a person can decide must not hide that another one, which held on the base, now fails. */
function asFarAsDecided(trial: Trial): Trial {
  const held = trial.outcome === 'ungraded' && trial.checks.some(({ outcome }) => outcome === 'passed');
  return held ? { ...trial, outcome: 'passed' } : trial;
}

function hasPassed(trial: Trial): boolean {
  return trial.outcome === 'passed';
}
