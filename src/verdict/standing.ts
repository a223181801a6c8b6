import {
  type CaseFacts,
  type CaseResult,
  hasDrifted,
  isWritten,
  type Standing,
  type TriedCase,
} from '../record/case-result.js';
import { historyFor, type Policy, type RunRecord } from '../record/run-record.js';
import type { Outcome, Trial } from '../record/trial.js';
import { passCount } from './case-phrases.js';
import { fallOf, isHeldAgainstHistory } from './drift.js';
import { failsOnBothArms, testsOf } from './follow-up.js';
import { outcomeOf } from './outcome.js';
import { finalTrials, isGraded, mostlyFail, totalOf } from './tally.js';

/** Decides one case's standing, without looking at other cases. `history` can only turn `passing` into `fixed`. */
export function judgeCase(tried: TriedCase, policy: Policy, history: RunRecord['history']): CaseResult {
  const outcome = outcomeOf(tried);
  const standing = standingOf(tried, outcome, policy);
  const judged = { ...tried, outcome, standing, blocks: blocks(tried, outcome, standing, policy) };
  const evidence = [countsOf(tried), ...remarksOn(judged, policy)].join('; ');
  const failures = standing === 'passing' && policy.gate === 'regression' ? journaledFailures(tried, history) : 0;
  if (failures === 0) return { ...judged, evidence };
  return { ...judged, standing: 'fixed', evidence: `base 0 of ${failures} in its journal, this change ${evidence}` };
}

function standingOf(tried: TriedCase, outcome: Outcome, policy: Policy): Standing {
  const { regression, failing } = testsOf(tried, policy);
  if (regression?.state === 'shown') return metOutage(tried) ? 'errored' : 'regressed';
  if (failing?.state === 'shown' && tried.past) {
    if (!fallOf(tried, policy.caseCount)) return 'already-failing';
    return metOutage(tried) ? 'errored' : 'regressed';
  }
  if (failing?.state === 'shown') return standingOfFailing(tried.trialsBefore ?? []);
  if (outcome === 'errored' || outcome === 'ungraded') return outcome;
  if ([regression, failing].some((test) => test && test.state !== 'not-shown')) return 'errored';
  if (isExcused(tried, outcome, policy)) {
    const { passed, failed } = totalOf(tried.past?.runs ?? []);
    return failed > passed ? 'already-failing' : 'flaky';
  }
  if (!regression && !failing) return outcome === 'passed' ? 'passing' : 'failing';
  return failsOnBothArms(tried) ? 'already-failing' : 'flaky';
}

/** A long trial is likelier to meet an outage than a short one, so the trials that are left are no fair sample. */
function metOutage({ trials }: TriedCase): boolean {
  return trials.filter(({ error }) => error?.kind === 'model').length >= trials.length / 4;
}

/** Whether it failed, and its history made it needless to try again. */
function isExcused(tried: TriedCase, outcome: Outcome, { gate }: Policy): boolean {
  const knownFrom = tried.past?.steers || isHeldAgainstHistory(tried);
  if (!knownFrom || gate !== 'regression' || outcome !== 'failed' || tried.purpose === 'capability') return false;
  return tried.trials.every(({ stage }) => stage === 'planned');
}

/** Of a new or edited case that fails more often than not. An outage hides what it did before the edit. */
function standingOfFailing(before: Trial[]): Standing {
  if (mostlyFail(before)) return 'already-failing';
  return !before.some(isGraded) && before.some(({ error }) => error?.kind === 'model') ? 'errored' : 'new-failing';
}

/** Whether a failure or an error of this case can hold the change up. */
export function isBinding({ purpose, former, severity }: CaseFacts, { protectCases }: Policy): boolean {
  return purpose !== 'capability' && (!former || severity === 'P0' || protectCases === true);
}

function blocks(tried: TriedCase, outcome: Outcome, standing: Standing, policy: Policy): boolean {
  if (policy.gate === 'off' || !isBinding(tried, policy)) return false;
  if (standing === 'regressed' || standing === 'new-failing') return true;
  if (outcome !== 'failed' || !isWritten(tried)) return false;
  return policy.gate === 'strict' || (tried.severity === 'P0' && !isLowered(tried, standing));
}

/** Else a P0 case that fails could never be lowered. The base's severity holds if the change may be what broke it. */
function isLowered({ proposed }: TriedCase, standing: Standing): boolean {
  const lowers = proposed !== undefined && (proposed.severity !== 'P0' || proposed.purpose === 'capability');
  return lowers && (standing === 'already-failing' || standing === 'flaky');
}

/** How often the base's journal has this case failing, if it never has it passing. */
function journaledFailures(tried: TriedCase, history: RunRecord['history']): number {
  if (tried.change !== 'unchanged') return 0;
  const earlier = historyFor(history, tried)?.cases.find(({ id, mode }) => id === tried.id && mode === tried.mode);
  return earlier?.passed === 0 ? earlier.graded : 0;
}

/** The counts that the deciding test read. */
function countsOf(tried: TriedCase): string {
  if (tried.fault) return 'could not be staged';
  const planned = finalTrials(tried, 'head', 'planned');
  const head = finalTrials(tried, 'head', 'follow-up');
  const base = finalTrials(tried, 'base', 'follow-up');
  if (base.length > 0) return `base ${passCount(base)}, this change ${passCount(head)}`;
  return passCount([...planned, ...head]);
}

function remarksOn(judged: Omit<CaseResult, 'evidence'>, policy: Policy): string[] {
  const { standing, outcome } = judged;
  if (judged.fault) return judged.fault.onBase ? ['the base has the same fault'] : [];
  const compared = judged.trials.some(({ arm }) => arm === 'base');
  const { passed, failed } = totalOf(judged.past?.runs ?? []);
  const earlier = `${passed} of ${passed + failed}`;
  const remarks: [boolean, string][] = [
    [
      (standing === 'flaky' || standing === 'already-failing') && isExcused(judged, outcome, policy),
      `not tried again, since ${earlier} passed in earlier runs`,
    ],
    [hasDrifted(judged), `${earlier} in earlier runs`],
    [judged.trialsBefore !== undefined, `before the edit ${passCount(judged.trialsBefore ?? [])}`],
    [
      standing === 'regressed' && !judged.blocks,
      'a removed or edited case blocks only if it is P0, or under protect-cases',
    ],
    [standing === 'new-failing', 'it fails more often than not'],
    [standing === 'flaky' && compared, `in the planned trials ${outcome === 'failed' ? 'it failed' : 'it timed out'}`],
    [standing === 'errored' && outcome !== 'errored', 'too few follow-up trials were graded to settle it'],
    [standing === 'failing' && judged.purpose === 'capability', 'a capability case never blocks'],
    [
      standing === 'failing' && judged.implied,
      "a behavior case's prompt blocks routing only if it did better on the base",
    ],
    [
      judged.blocks && !judged.former && judged.severity === 'P0' && policy.gate === 'regression',
      'a P0 case blocks whenever it fails',
    ],
  ];
  return remarks.filter(([applies]) => applies).map(([, remark]) => remark);
}
