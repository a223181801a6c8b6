import { type CaseFacts, isWritten, type TriedCase } from '../record/case-result.js';
import type { Counts } from '../record/past.js';
import type { Policy } from '../record/run-record.js';
import type { Trial } from '../record/trial.js';
import { type Belief, beliefOf } from './belief.js';
import { isHeldAgainstHistory, possibleFalls } from './drift.js';
import { decisiveAt, failingEvidence, type PairCounts } from './e-values.js';
import { outcomeOf } from './outcome.js';
import { CAP, type RegressionTest, roundAfter, stateOf, type Test, testRetrial } from './retrial.js';
import { finalTrials, isGraded, mostlyFail, pairTrials, tally, timedOut } from './tally.js';

/** The trials that tell whether an edited case failed before the edit too. */
export const TRIALS_BEFORE = 5;

/** The statistical tests for a case that failed or timed out. Both are absent if it passed, or cannot block. */
export interface Tests {
  /** Does the head do worse than the base? */
  regression?: RegressionTest;
  /** Does a new or edited case, or one that may have drifted, fail more often than not? */
  failing?: Test;
}

/** Whether a failure of this case is compared with the base. If so, a time-out is a result and is not retried. */
export function isCompared(facts: CaseFacts, policy: Policy): boolean {
  return followsUp(facts, policy) && facts.comparable;
}

/** A former case can fail only as a regression, so it is compared under the strict gate too. */
export function followsUp({ former, purpose }: CaseFacts, { gate }: Policy): boolean {
  return purpose !== 'capability' && (gate === 'regression' || (gate === 'strict' && former !== undefined));
}

/** What the case's history says of the base. A P0 case blocks on any failure, so the base is always asked about it. */
export function steeringOf({ past, severity }: CaseFacts): Belief | undefined {
  return past?.steers && severity !== 'P0' ? beliefOf(past.runs) : undefined;
}

export function testsOf(tried: TriedCase, policy: Policy): Tests {
  if (!followsUp(tried, policy)) return {};
  const failed = outcomeOf(tried) === 'failed';
  const slow = tried.trials.some((trial) => trial.arm === 'head' && trial.stage === 'planned' && timedOut(trial));
  const isNew = isWritten(tried) && (tried.change !== 'unchanged' || !tried.comparable);
  const mustHold = isHeldAgainstHistory(tried) ? possibleFalls(tried.past?.runs ?? []).length > 0 : isNew;
  const decisive = decisiveAt(policy.caseCount);
  return {
    regression:
      tried.comparable && (failed || slow) && !hooksNeedHead(tried) ? regressionTest(tried, slow, decisive) : undefined,
    failing: mustHold && failed ? failingTest(tried, decisive) : undefined,
  };
}

/** The follow-up trials that a case needs next, all of which can run at once. */
export function nextRound(tried: TriedCase, policy: Policy): Pick<Trial, 'arm' | 'index'>[] {
  const { regression, failing } = testsOf(tried, policy);
  if (regression?.state === 'shown' || failing?.state === 'shown') return [];
  if (regression?.state !== 'open' && failing?.state !== 'open') return [];
  const done = finalTrials(tried, 'head', 'follow-up').length;
  const compares = regression?.state === 'open';
  if (compares && regression.screens) return [{ arm: 'head', index: done }];
  const arms = compares ? (['head', 'base'] as const) : (['head'] as const);
  const length = roundAfter(compares ? finalTrials(tried, 'base', 'follow-up').length : done);
  return Array.from({ length }, (_, step) => arms.map((arm) => ({ arm, index: done + step }))).flat();
}

/** Whether most follow-up trials failed on both arms. */
export function failsOnBothArms(tried: TriedCase): boolean {
  return (['base', 'head'] as const).every((arm) => mostlyFail(finalTrials(tried, arm, 'follow-up')));
}

/** Whether the case would block as edited and failing, unless it turns out to have failed before the edit. */
export function needsTrialsBefore(tried: TriedCase, policy: Policy): boolean {
  const { regression, failing } = testsOf(tried, policy);
  if (tried.change !== 'edited' || failing?.state !== 'shown' || regression?.state === 'shown') return false;
  return !tried.comparable || failsOnBothArms(tried) || hooksNeedHead(tried);
}

/** Whether an edited case's hooks crash on the base alone, as when they follow a rename in the skill's code. */
function hooksNeedHead(tried: TriedCase): boolean {
  const bases = finalTrials(tried, 'base', 'follow-up');
  const crashed = bases.length > 0 && bases.every(({ error }) => error?.kind === 'hook');
  // An implied case has no other test, so its failure would go unnoticed.
  return tried.change === 'edited' && !tried.implied && crashed && outcomeOf(tried) === 'failed';
}

/** It reads follow-up trials alone: the planned one is known to have failed, and would count against any head. */
function regressionTest(tried: TriedCase, slow: boolean, decisive: number): RegressionTest {
  const heads = finalTrials(tried, 'head', 'follow-up').map(asFarAsDecided);
  const bases = finalTrials(tried, 'base', 'follow-up').map(asFarAsDecided);
  // A time-out counts on both arms alike, or a case that is slow on both would look worse on the head.
  const isUsable = (trial: Trial): boolean => isGraded(trial) || timedOut(trial);
  const pairs = pairTrials(bases, heads).filter((pair) => pair.every(isUsable));
  const reading = (success: (trial: Trial) => boolean): PairCounts => ({
    base: countsOf(pairs.map(([base]) => success(base))),
    head: countsOf(pairs.map(([, head]) => success(head))),
  });
  const screening = heads.filter(({ index }) => index < (bases[0]?.index ?? Infinity));
  const unpaired = countsOf([...finalTrials(tried, 'head', 'planned'), ...screening].filter(isUsable).map(hasPassed));
  const asked = { head: heads.length, base: bases.length };
  const test = testRetrial(
    { unpaired, asked, readings: [reading(hasPassed), ...(slow ? [reading(isGraded)] : [])] },
    decisive,
    // A history knows nothing of time-outs.
    slow ? undefined : steeringOf(tried),
  );
  return test.state === 'not-shown' && bases.length > 0 && !bases.some(isGraded) ? { ...test, state: 'unknown' } : test;
}

function countsOf(successes: boolean[]): Counts {
  const passed = successes.filter(Boolean).length;
  return { passed, failed: successes.length - passed };
}

/** It counts the planned trials too. The test starts at the first trial, so including them adds no bias. */
function failingTest(tried: TriedCase, decisive: number): Test {
  const followUps = finalTrials(tried, 'head', 'follow-up');
  const { passed, failed, graded } = tally([...finalTrials(tried, 'head', 'planned'), ...followUps]);
  const evidence = failingEvidence(passed, failed);
  const lost = followUps.filter((trial) => !isGraded(trial)).length;
  return { evidence, state: stateOf(evidence, decisive, { usable: graded, lost, capped: followUps.length >= CAP }) };
}

/** A check that only a person can decide must not hide that another one, which held on the base, now fails. */
function asFarAsDecided(trial: Trial): Trial {
  const held = trial.outcome === 'ungraded' && trial.checks.some(({ outcome }) => outcome === 'passed');
  return held ? { ...trial, outcome: 'passed' } : trial;
}

function hasPassed(trial: Trial): boolean {
  return trial.outcome === 'passed';
}
