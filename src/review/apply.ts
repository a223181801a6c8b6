import type { CaseFacts } from '../record/case-result.js';
import type { Mark } from '../record/mark.js';
import type { RunRecord } from '../record/run-record.js';
import { type CheckResult, type Outcome, outcomeOfChecks, type Trial } from '../record/trial.js';
import { decide } from '../verdict/decide.js';
import { type Rate, rateOf } from '../verdict/rates.js';
import { isGraded } from '../verdict/tally.js';

/** What a failure becomes, by whose mistake it was. A faulty case says nothing about the agent either way. */
const AFTER: Record<NonNullable<Mark['mistake']>, Outcome> = { agent: 'failed', grader: 'passed', case: 'ungraded' };

function trialOf(record: RunRecord, mark: Mark): Trial | undefined {
  return record.cases[mark.case]?.trials[mark.trial];
}

/** Why marks do not fit a record. */
export function faultsOf(marks: Mark[], record: RunRecord): string[] {
  const seen = new Set<Trial>();
  return marks.flatMap((mark, index) => {
    const trial = trialOf(record, mark);
    if (!trial) return [`marks.${index}: the run has no trial ${mark.trial} of case ${mark.case}.`];
    const undecidable = mark.checks.filter(({ check }) => {
      const result = trial.checks[check];
      return result?.outcome !== 'ungraded' && !result?.votes;
    });
    const faults = [
      seen.has(trial) && 'this trial is marked twice',
      mark.mistake && trial.outcome !== 'failed' && 'only a failed trial can be marked as a mistake',
      ...undecidable.map(({ check }) => `check ${check} is neither ungraded nor decided by the judge`),
    ];
    seen.add(trial);
    return faults.flatMap((fault) => (fault ? [`marks.${index}: ${fault}.`] : []));
  });
}

/** The reviewer's outcome for one check: the one they chose, or else what their mark on the trial implies. */
export function markedOutcome(check: CheckResult, index: number, mark: Mark): Outcome | undefined {
  const decided = mark.checks.find((each) => each.check === index)?.outcome;
  return (
    decided ?? (check.outcome === 'failed' && !check.informational && mark.mistake ? AFTER[mark.mistake] : undefined)
  );
}

function reviewedCheck(check: CheckResult, outcome: Outcome | undefined): CheckResult {
  if (!outcome || outcome === check.outcome) return check;
  return { ...check, outcome, reason: `Changed in review from ${check.outcome}. ${check.reason ?? ''}`.trim() };
}

function rightRouting({ trigger }: CaseFacts): Trial['routing'] {
  const fires = trigger?.expect === 'fire';
  return fires ? { result: 'correct-trigger', fired: trigger.skill } : { result: 'true-negative', fired: null };
}

function reviewedOutcome(trial: Trial, checks: CheckResult[], { mistake }: Mark): Outcome {
  if (mistake === 'case') return AFTER.case;
  if (mistake && checks.length === 0) return AFTER[mistake];
  // No mark on a check makes up for a trial that did not finish.
  const changed = checks.some((check, index) => check !== trial.checks[index]);
  if (!changed || trial.outcome === 'errored') return trial.outcome;
  const outcome = outcomeOfChecks(checks);
  const cutShort = trial.conversation?.turns.some(({ status }) => status === 'not-run');
  return outcome === 'passed' && cutShort ? 'ungraded' : outcome;
}

function reviewedTrial(trial: Trial, facts: CaseFacts, mark: Mark): Trial {
  const checks = trial.checks.map((check, index) => reviewedCheck(check, markedOutcome(check, index, mark)));
  const routing = trial.routing && mark.mistake === 'grader' ? rightRouting(facts) : trial.routing;
  const outcome = reviewedOutcome(trial, checks, mark);
  return { ...trial, outcome, checks, routing, review: { mistake: mark.mistake, note: mark.note } };
}

/** A copy of the record with the marks applied and the gate asked again. The marks must fit it. */
export function applyMarks(record: RunRecord, marks: Mark[]): RunRecord {
  const byTrial = new Map(marks.map((mark) => [trialOf(record, mark), mark]));
  const cases = record.cases.map((result) => ({
    ...result,
    trials: result.trials.map((trial) => {
      const mark = byTrial.get(trial);
      return mark ? reviewedTrial(trial, result, mark) : trial;
    }),
  }));
  return decide({ ...record, cases, reviewed: true });
}

/** How often the reviewer agreed with the judge, over the checks that both decided. Null where there are none. */
export function judgeAgreement(record: RunRecord, marks: Mark[]): Rate | null {
  const agreed = marks.flatMap((mark) =>
    (trialOf(record, mark)?.checks ?? []).flatMap((check, index) => {
      const outcome = markedOutcome(check, index, mark);
      return check.votes && isGraded(check) && outcome && isGraded({ outcome }) ? [outcome === check.outcome] : [];
    }),
  );
  return rateOf(agreed.filter(Boolean).length, agreed.length);
}
