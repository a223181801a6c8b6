import { messageOf, SetupError } from '../basics/problem.js';
import { type CheckResult, TrialError } from '../record/trial.js';
import { NO_USAGE } from '../record/usage.js';
import { type Check, runsCommand, type SingleCheck } from '../suites/check.js';
import { describeCheck, kindOf } from './check-kinds.js';
import type { Decision, PendingCheck, Scored } from './decision.js';
import type { Evidence, Grades, Grading } from './evidence.js';
import { partOf, settleGroup } from './group.js';
import { askJudge, isLocalFault, type JudgeResult } from './judge.js';

const NO_JUDGE = {
  outcome: 'ungraded',
  reason: "There is no judge. Set a model vendor's API key, or give --judge-url or --grader-cli.",
} satisfies Decision;

/** Whether a check went undecided for want of a judge. */
export function lackedJudge({ outcome, reason }: CheckResult): boolean {
  return outcome === 'ungraded' && Boolean(reason?.includes(NO_JUDGE.reason));
}

type State = Scored | PendingCheck;

/** A check with what it sees. A group has `members`, and any other comes to have a `state`. */
interface Posed {
  check: Check;
  evidence: Evidence;
  members: Posed[];
  state?: State;
}

function pose(check: Check, whole: Evidence, turnsMs: number[] = []): Posed {
  if (check.kind !== 'group') return { check, evidence: whole, members: [] };
  const { within } = check;
  const durationMs = turnsMs[within?.turn ?? -1] ?? whole.durationMs;
  const evidence = within ? { ...whole, durationMs, transcript: partOf(whole.transcript, within) } : whole;
  return { check, evidence, members: check.checks.map((member) => pose(member, evidence, turnsMs)) };
}

function singlesOf(posed: Posed[]): (Posed & { check: SingleCheck })[] {
  const isSingle = (each: Posed): each is Posed & { check: SingleCheck } => each.check.kind !== 'group';
  return posed.flatMap((each) => (isSingle(each) ? each : singlesOf(each.members)));
}

function errored(error: unknown, signal: AbortSignal): Decision {
  const endsTrial = error instanceof TrialError && !isLocalFault(error, signal);
  if (endsTrial || error instanceof SetupError || signal.aborted) throw error;
  return { outcome: 'errored', reason: messageOf(error) };
}

function settle(state: State, judged: JudgeResult | undefined): Scored {
  if (!('criteria' in state)) return state;
  if (!judged) return NO_JUDGE;
  const decision = state.settle(judged.votesOn);
  if (judged.caveats.length === 0) return decision;
  return { ...decision, reason: `${decision.reason ?? ''} (${judged.caveats.join(' ')})`.trim() };
}

function decisionOf({ check, members, state }: Posed, judged: JudgeResult | undefined): Scored {
  if (check.kind !== 'group') return settle(state ?? { outcome: 'ungraded' }, judged);
  return settleGroup(
    check,
    members.map((member) => decisionOf(member, judged)),
  );
}

/** The members of a weighted score are shown after it, and only the score counts. */
function resultsOf(posed: Posed, judged: JudgeResult | undefined): CheckResult[] {
  const { check, members } = posed;
  const { score: _, ...decision } = decisionOf(posed, judged);
  // A metric with no bar would have decided nothing, even if it could have been measured.
  const idle = check.kind === 'metric' && !check.bar && decision.value === undefined;
  const shown = check.kind === 'group' && typeof check.rule === 'object' ? members : [];
  return [
    { kind: check.kind, text: describeCheck(check), ...decision, ...(idle && { informational: true }) },
    ...shown.flatMap((member) => resultsOf(member, judged)).map((result) => ({ ...result, informational: true })),
  ];
}

/**
 * Gives a result for each check, in order. A check that cannot be decided is errored and the others stand.
 * Rejects only when the run is stopping: on abort, at a cap on cost, or with a `SetupError`.
 */
export async function grade(checks: Check[], evidence: Evidence, grading: Grading): Promise<Grades> {
  const posed = checks.map((check) => pose(check, evidence, grading.turnsMs));
  const singles = singlesOf(posed);
  const attempt = async (each: (typeof singles)[number]): Promise<void> => {
    try {
      each.state = await kindOf(each.check).decide(each.check, each.evidence, grading);
    } catch (error) {
      each.state = errored(error, grading.signal);
    }
  };

  // Commands come last, since they may change the files that the other checks and the judge look at.
  for (const each of singles) if (!runsCommand(each.check)) await attempt(each);
  const criteria = singles.flatMap(({ state }) => (state && 'criteria' in state ? state.criteria : []));
  const judged =
    grading.judge && criteria.length ? await askJudge(grading.judge, criteria, evidence, grading) : undefined;
  for (const each of singles) if (runsCommand(each.check)) await attempt(each);
  return { checks: posed.flatMap((each) => resultsOf(each, judged)), usage: judged?.usage ?? NO_USAGE };
}
