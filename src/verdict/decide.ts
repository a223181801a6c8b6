import { capital, counted, someOf } from '../basics/phrases.js';
import type { CaseResult, TriedCase } from '../record/case-result.js';
import type { Column, Note, RunRecord, StopReason, Verdict } from '../record/run-record.js';
import { comparisonOf } from './comparison.js';
import { isGateNote, notesOn } from './notes.js';
import { columnVerdict, type VerdictWithReason } from './run-verdict.js';
import { judgeCase } from './standing.js';

/** A run record that has no verdict yet. One that has a verdict is accepted too, and is decided again. */
export type UndecidedRecord = Omit<RunRecord, 'verdict' | 'reason' | 'columns' | 'cases'> & {
  columns: Column[];
  cases: TriedCase[];
};

const WORST_FIRST: Verdict[] = ['fail', 'inconclusive', 'pass', 'skipped'];

const STOPS: Record<StopReason, string> = {
  interrupted: 'the run was interrupted',
  budget: 'the run reached its cap on cost or tokens',
  unavailable: "the model's vendor took no more requests",
  'no-key': 'nothing was evaluated, since there is no key for the model',
  'missing-shard': 'not every shard of the run was found',
  'held-back': 'some cases were held back, and so were not evaluated',
  estimate: 'no verdict can be given',
  'set-up': 'a fault in the set-up stopped the run',
};

/** Gives every case its standing, and each column and the run a verdict. It reads nothing but the draft. */
export function decide(draft: UndecidedRecord): RunRecord {
  const cases = draft.cases.map((tried) => judgeCase(tried, draft.policy, draft.history));
  const decided = draft.columns.map((column, index) => {
    const own = cases.filter((result) => result.column === index);
    const label =
      draft.columns.length > 1 ? [column.agent, column.model, column.system].filter(Boolean).join(' / ') : undefined;
    return { column, label, ...decideColumn(own, column, draft) };
  });
  const overall = draft.stopped ? verdictWhenStopped(draft.stopped, cases) : withUntested(worstOf(decided), draft);
  const notes = decided.flatMap(({ label, notes }) =>
    notes.map(({ code, message }) => ({ code, message: label ? `With ${label}: ${message}` : message })),
  );
  return {
    ...draft,
    ...headlineOf(overall, draft),
    columns: decided.map(({ column, decided }) => ({ ...column, ...headlineOf(decided, draft) })),
    cases,
    notes: [...notes, ...draft.notes.filter((note) => !isGateNote(note))],
  };
}

function decideColumn(
  cases: CaseResult[],
  column: Column,
  draft: UndecidedRecord,
): { decided: VerdictWithReason; notes: Note[] } {
  const whole = !draft.stopped && (draft.shard?.count ?? 1) === 1;
  const findings = whole ? comparisonOf(cases, draft) : {};
  return {
    decided: draft.stopped
      ? verdictWhenStopped(draft.stopped, cases)
      : columnVerdict(cases, findings, draft.policy, { whole, hasBase: draft.base !== null }),
    notes: notesOn(cases, findings, draft.policy, column),
  };
}

function verdictWhenStopped(
  { cause, fault }: NonNullable<RunRecord['stopped']>,
  cases: CaseResult[],
): VerdictWithReason {
  const blocking = cases.filter(({ blocks }) => blocks).length;
  const soFar = blocking > 0 ? `, and ${counted(blocking, 'case')} would already fail it` : '';
  return { verdict: 'inconclusive', clause: `${STOPS[fault ?? cause]}${soFar}` };
}

function worstOf(columns: { label?: string; decided: VerdictWithReason }[]): VerdictWithReason {
  const verdict = WORST_FIRST.find((each) => columns.some(({ decided }) => decided.verdict === each)) ?? 'skipped';
  if (verdict === 'skipped') return { verdict, clause: 'there was nothing to evaluate' };
  const clauses = columns
    .filter(({ decided }) => decided.verdict === verdict)
    .map(({ label, decided }) => (label ? `with ${label}, ${decided.clause}` : decided.clause));
  return { verdict, clause: clauses.join('; ') };
}

function withUntested(found: VerdictWithReason, { policy, skills }: UndecidedRecord): VerdictWithReason {
  const names = skills.filter(({ changed, hasSuites }) => changed && !hasSuites).map(({ name }) => `"${name}"`);
  if (!policy.requireEvals || policy.gate === 'off' || names.length === 0) return found;
  const clause = `${someOf(names)} changed with no cases, which \`require-evals\` does not allow (add an evals/evals.json)`;
  return { verdict: 'fail', clause: found.verdict === 'fail' ? `${found.clause}, and ${clause}` : clause };
}

function headlineOf(
  { verdict, clause }: VerdictWithReason,
  { estimate, shard }: UndecidedRecord,
): Pick<RunRecord, 'verdict' | 'reason'> {
  const caveats = [
    shard && shard.count > 1 && `in shard ${shard.index} of ${shard.count} alone`,
    estimate && 'by an offline estimate, which is not an evaluation',
  ];
  return { verdict, reason: `${capital([...caveats.filter(Boolean), clause].join(', '))}.` };
}
