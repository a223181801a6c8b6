import type { CaseFacts, CaseResult } from '../../record/case-result.js';
import type { RunRecord } from '../../record/run-record.js';
import type { CheckResult, Trial } from '../../record/trial.js';
import { capital, outOf, plural } from '../format.js';
import { groupBy } from '../group.js';
import { reproduceCommand } from '../reproduce.js';
import { type Line, prose, quoted, some, textOf } from './blocks.js';

export function headTrials(result: CaseResult): Trial[] {
  return result.trials.filter((trial) => trial.arm === 'head');
}

export function expectedRouting({ trigger }: CaseFacts): Line {
  if (!trigger?.skill || trigger.expect === 'none') return ['no skill fires'];
  return [quoted(trigger.skill), trigger.expect === 'fire' ? ' fires' : ' stays quiet'];
}

export function observedRouting(routing: NonNullable<Trial['routing']>): Line {
  const fired: Line = routing.fired === null ? ['no skill fired'] : [quoted(routing.fired), ' took the prompt'];
  const unknown = (routing.unknown ?? []).map((name) => [quoted(name)]);
  return unknown.length > 0 ? [...fired, '; the model asked for ', ...some(unknown, 3), ' (not installed)'] : fired;
}

export function failedChecks(trial: Trial): CheckResult[] {
  return trial.checks.filter((check) => check.outcome === 'failed' && !check.informational);
}

export function expectedCheck(check: CheckResult): Line {
  return [check.turn === undefined ? '' : `turn ${check.turn}, `, prose(check.text, 300)];
}

export function errorOf(trial: Trial): string | undefined {
  return trial.error?.message ?? trial.checks.find((check) => check.outcome === 'errored')?.reason;
}

/** Why one trial did not pass, in a line. */
export function whyNotPassed(trial: Trial): Line {
  const [check] = failedChecks(trial);
  if (trial.outcome === 'passed') return [];
  if (check) return [...expectedCheck(check), check.reason ? ` – ${prose(check.reason, 300)}` : ''];
  if (trial.routing) return observedRouting(trial.routing);
  return [prose(errorOf(trial) ?? trial.checks.find((each) => each.outcome === 'ungraded')?.reason ?? '', 300)];
}

export function labelled(label: string, line: Line): Line {
  return [{ strong: `${label}:` }, ' ', ...line];
}

function howOften(count: number, trials: number): string {
  return trials > 1 ? ` (${outOf(count, trials)} trials)` : '';
}

function routingFindings(result: CaseResult, failed: Trial[], graded: number): Line[] {
  const seen = failed.flatMap((trial) => trial.routing ?? []);
  if (seen.length === 0) return [];
  const happened = groupBy(seen, (routing) => JSON.stringify(routing.fired)).map((same) => [
    ...observedRouting(same[0]),
    howOften(same.length, graded),
  ]);
  return [labelled('Expected', expectedRouting(result)), labelled('Happened', some(happened))];
}

function checkFindings(failed: Trial[], graded: number): Line[] {
  return groupBy(failed.flatMap(failedChecks), (check) => `${check.turn} ${check.text}`).flatMap((same) => {
    const [{ reason, failure, evidence, votes }] = same;
    const split = votes && votes.passed > 0 ? ` The judge was split, ${votes.failed} to ${votes.passed}.` : '';
    const happened = [prose(reason ?? 'it did not hold'), failure ? ` (${prose(failure, 60)})` : '', split];
    return [
      labelled('Expected', expectedCheck(same[0])),
      labelled('Happened', [...happened, howOften(same.length, graded)]),
      ...(evidence ? [labelled('The judge quoted', [quoted(evidence, 400)])] : []),
    ];
  });
}

function conversationFindings(failed: Trial[], graded: number): Line[] {
  const conversations = failed.flatMap((trial) => trial.conversation ?? []);
  return groupBy(conversations, ({ ending }) => ending).map((same) => {
    const notRun = same[0].turns.filter((turn) => turn.status === 'not-run').length;
    const rest = notRun > 0 ? ` ${plural(notRun, 'later turn')} did not run.` : '';
    return labelled('Conversation', [prose(same[0].ending), rest, howOften(same.length, graded)]);
  });
}

/** What was expected of a case and what happened, with each distinct failure of its trials once. */
export function findingsOf(result: CaseResult): Line[] {
  const trials = headTrials(result);
  const failed = trials.filter((trial) => trial.outcome === 'failed');
  const graded = failed.length + trials.filter((trial) => trial.outcome === 'passed').length;
  const errors = groupBy(
    trials.flatMap((trial) => errorOf(trial) ?? []),
    (message) => message,
  );
  const answer = result.mode === 'behavior' && failed[0]?.answer;
  const unloaded = failed.length > 0 && failed.every((trial) => trial.skillLoaded === false);
  const reviews = trials.flatMap(({ review }) => (review?.mistake || review?.note ? [review] : []));
  return [
    labelled('Prompt', [quoted(result.prompt, 400)]),
    ...routingFindings(result, failed, graded),
    ...checkFindings(failed, graded),
    ...conversationFindings(failed, graded),
    ...(answer ? [labelled('Answer', [quoted(answer, 240)])] : []),
    ...(unloaded ? [labelled('Note', ['the agent never loaded the skill'])] : []),
    ...errors.map((same) => labelled('Error', [prose(same[0]), howOften(same.length, trials.length)])),
    ...reviews.map(({ mistake, note }) =>
      labelled('Review', [mistake ? `the ${mistake}'s mistake. ` : '', prose(note ?? '')]),
    ),
  ];
}

/** The same as plain text, with its grounds and its command. */
export function explainCase(result: CaseResult, record: RunRecord): string {
  const findings = findingsOf(result).map(textOf);
  return [capital(prose(result.evidence)), ...findings, reproduceCommand(result, record)].join('\n');
}
