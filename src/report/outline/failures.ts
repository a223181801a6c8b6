import { groupsOf } from '../../basics/group-by.js';
import { capital } from '../../basics/phrases.js';
import type { CaseFacts, CaseResult } from '../../record/case-result.js';
import type { RunRecord } from '../../record/run-record.js';
import { type CheckResult, type Trial, wasStopped } from '../../record/trial.js';
import { passCount } from '../../verdict/case-phrases.js';
import { finalTrials } from '../../verdict/tally.js';
import { reproduceCommand } from '../reproduce.js';
import { type Line, labelled, prose, quoted, some, textOf } from './blocks.js';

/** Planned and follow-up, without the attempts that were retried. */
export function headTrials(result: CaseResult): Trial[] {
  return [...finalTrials(result, 'head', 'planned'), ...finalTrials(result, 'head', 'follow-up')];
}

export function expectedRouting({ trigger }: CaseFacts): Line {
  if (!trigger?.skill || trigger.expect === 'none') return ['no skill fires'];
  return [quoted(trigger.skill), trigger.expect === 'fire' ? ' fires' : ' stays quiet'];
}

export function observedRouting(routing: Trial['routing']): Line {
  const others = (routing?.alsoFired ?? []).map((name) => [quoted(name)]);
  const along: Line = others.length > 0 ? [', along with ', ...some(others, 3)] : [];
  const none = `no skill fired${routing?.cap ? ` before ${routing.cap} ended the trial` : ''}`;
  const fired: Line = routing?.fired ? [quoted(routing.fired), ' took the prompt', ...along] : [none];
  const unknown = (routing?.unknown ?? []).map((name) => [quoted(name)]);
  return unknown.length > 0 ? [...fired, '; the model asked for ', ...some(unknown, 3), ' (not installed)'] : fired;
}

function failedChecks(trial: Trial): CheckResult[] {
  return trial.checks.filter((check) => check.outcome === 'failed' && !check.informational);
}

function expectedCheck({ turn, text, failure }: CheckResult): Line {
  return [turn === undefined ? '' : `turn ${turn}: `, prose(text, 300), failure ? ` (${prose(failure, 60)})` : ''];
}

export function errorOf(trial: Trial): string | undefined {
  return trial.error?.message ?? trial.checks.find((check) => check.outcome === 'errored')?.reason;
}

/** Why one trial did not pass, in a line. */
export function whyNotPassed(trial: Trial): Line {
  const [check] = failedChecks(trial);
  if (trial.routing && trial.outcome === 'failed') return observedRouting(trial.routing);
  if (check) return [...expectedCheck(check), check.reason ? ` – ${prose(check.reason, 300)}` : ''];
  return [prose(errorOf(trial) ?? trial.checks.find((each) => each.outcome === 'ungraded')?.reason ?? '', 300)];
}

/** Which of a case's trials something happened in. */
function inTrials(trials: Trial[], all: Trial[]): string {
  if (all.length === 1) return '';
  if (trials.length === all.length) return ' (every trial)';
  if (all.some((trial) => trial.stage === 'follow-up')) return ` (in ${trials.length} of all ${all.length} trials)`;
  const numbers = trials.map((trial) => trial.index + 1).sort((a, b) => a - b);
  const listed = numbers.map((each) => [String(each)]);
  return ` (${numbers.length > 1 ? 'trials' : 'trial'} ${textOf(some(listed, 50))})`;
}

function routingFindings(result: CaseResult, failed: Trial[], all: Trial[]): Line[] {
  const routed = failed.filter((trial) => trial.routing && failedChecks(trial).length === 0);
  if (routed.length === 0) return [];
  const happened = groupsOf(routed, (trial) => trial.routing?.fired ?? '').map((same) =>
    labelled(`Happened${inTrials(same, all)}`, observedRouting(same[0].routing)),
  );
  return [labelled('Expected', expectedRouting(result)), ...happened];
}

function whatHappened({ reason, evidence, votes }: CheckResult, when: string): Line[] {
  const split = votes && votes.passed > 0 ? ` The judge was split, ${votes.failed} to ${votes.passed}.` : '';
  return [
    labelled(`Happened${when}`, [prose(reason ?? 'it did not hold'), split]),
    ...(evidence ? [labelled('The judge quoted', [quoted(evidence, 400)])] : []),
  ];
}

/** A judge words its reason differently each time, so only the first is shown, except when the gate is off. */
function checkFindings(failed: Trial[], all: Trial[], sweep: boolean): Line[] {
  const failures = failed.flatMap((trial) => failedChecks(trial).map((check) => ({ trial, check })));
  return groupsOf(failures, ({ check }) => `${check.turn} ${check.text} ${check.failure}`).flatMap((sameCheck) => [
    labelled('Expected', expectedCheck(sameCheck[0].check)),
    ...groupsOf(sameCheck, ({ check }) => (sweep && check.reason) || '').flatMap((same) =>
      whatHappened(same[0].check, inTrials([...new Set(same.map(({ trial }) => trial))], all)),
    ),
  ]);
}

function conversationOf({ conversation }: Trial): Line[] {
  if (!conversation) return [];
  const turns = conversation.turns.map(({ status, user, calls = [], reply }, index) => {
    const said: Line = [
      ...(user ? [' the user said ', quoted(user, 200), ';'] : []),
      ...(calls.length > 0 ? [' it called ', ...some(calls.map((call) => [quoted(call, 80)])), ';'] : []),
      ...(reply ? [' it replied ', quoted(reply, 200), ';'] : []),
    ];
    return [
      { strong: `Turn ${index + 1}, ${status.replace('-', ' ')}${said.length > 0 ? ':' : ''}` },
      ...said.slice(0, -1),
    ];
  });
  return [labelled('Ended', [prose(conversation.ending)]), ...turns];
}

function exampleOf(trial: Trial | undefined): Line[] {
  if (!trial || trial.routing) return [];
  return [
    ...(trial.answer && !trial.conversation ? [labelled('Answer', [quoted(trial.answer, 240)])] : []),
    ...(trial.skillLoaded === false ? [labelled('Note', ['the agent never loaded the skill'])] : []),
    ...conversationOf(trial),
  ];
}

function reviewOf({ review }: Trial): Line[] {
  if (!review?.mistake && !review?.note) return [];
  return [labelled('Review', [review.mistake ? `the ${review.mistake}'s mistake. ` : '', prose(review.note ?? '')])];
}

/** What was expected of a case and what happened, with each distinct failure of its trials once. */
export function findingsOf(result: CaseResult, record: RunRecord): Line[] {
  const all = headTrials(result).filter((trial) => !wasStopped(trial));
  const failed = all.filter((trial) => trial.outcome === 'failed');
  const errors = groupsOf(all.filter(errorOf), (trial) => errorOf(trial) ?? '');
  return [
    labelled('Prompt', [quoted(result.prompt, 400)]),
    ...routingFindings(result, failed, all),
    ...checkFindings(failed, all, record.policy.gate === 'off'),
    ...errors.map((same) => labelled(`Error${inTrials(same, all)}`, [prose(errorOf(same[0]) ?? '')])),
    ...all.flatMap(reviewOf),
    ...exampleOf(failed[0]),
  ];
}

/** The findings as plain text, with the gate's evidence and the command that runs the case again. */
export function explainCase(result: CaseResult, record: RunRecord): string {
  const findings = findingsOf(result, record).map(textOf);
  return [evidenceSentence(result), ...findings, reproduceCommand(result, record)].join('\n');
}

/** The gate's evidence as a sentence. */
export function evidenceSentence(result: CaseResult): string {
  const counts = prose(result.evidence);
  // The gate compares only the trials that it added, and the reader sees all of them.
  if (finalTrials(result, 'base', 'follow-up').length > 0 && counts.startsWith('base '))
    return `Trials passed at first: ${passCount(finalTrials(result, 'head', 'planned'))}. Tried again on both sides: ${counts}.`;
  return /^(?:base |\d+ of )/.test(counts) ? `Trials passed: ${counts}.` : `${capital(counts)}.`;
}
