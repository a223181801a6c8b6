import { oneLine } from '../basics/plain-text.js';
import { type CaseFacts, type CaseResult, hasDrifted, neverFinished, type Standing } from '../record/case-result.js';
import type { Column, RunRecord } from '../record/run-record.js';
import type { Arm } from '../record/trial.js';
import type { Confusion } from '../verdict/routing-scores.js';

export const STANDING_WORDS: Record<Standing, string> = {
  regressed: 'regressed',
  'new-failing': 'new and failing',
  failing: 'failing',
  errored: 'errored',
  'already-failing': 'already failing',
  flaky: 'flaky',
  ungraded: 'ungraded',
  fixed: 'fixed',
  passing: 'passing',
};

export function standingWord(result: CaseResult, { base }: Pick<RunRecord, 'base'>): string {
  if (neverFinished(result)) return 'not finished';
  // With no base, the gate judges every case without a history as new, however old it is.
  if (result.standing === 'new-failing' && base === null) return 'mostly failing';
  return hasDrifted(result) ? 'drifted' : STANDING_WORDS[result.standing];
}

export const ARM_WORDS: Record<Arm, string> = { head: 'this change', base: 'base', without: 'without the skill' };

export function whole(count: number): string {
  return Math.round(count).toLocaleString('en-US');
}

export function outOf(passed: number, total: number): string {
  return `${whole(passed)} of ${whole(total)}`;
}

/** Rounding never turns "nearly all" into 100% or "a few" into 0%. */
export function percent(rate: number | null): string {
  if (rate === null) return '–';
  const rounded = Math.round(rate * 100);
  return `${rate > 0 && rate < 1 ? Math.min(99, Math.max(1, rounded)) : rounded}%`;
}

export function dollars(cost: number | null): string {
  if (cost === null) return 'cost unknown';
  return cost > 0 && cost < 0.005 ? 'under $0.01' : `$${cost.toFixed(2)}`;
}

export function duration(ms: number): string {
  if (ms < 9950) return `${(ms / 1000).toFixed(1)}s`;
  const seconds = Math.round(ms / 1000);
  if (seconds < 60) return `${seconds}s`;
  const minutes = Math.floor(seconds / 60);
  return minutes < 60 ? `${minutes}m ${seconds % 60}s` : `${Math.floor(minutes / 60)}h ${minutes % 60}m`;
}

/** A case's skill, or its suite where it has none. */
export function ownerOf(facts: CaseFacts): string {
  return facts.skill ?? facts.suite;
}

export function columnName(column: Column | undefined): string {
  return [column?.agent, column?.model, column?.system].filter(Boolean).join(' / ');
}

/** A case's mode, in words that need no manual. */
export function modeWords({ mode, implied }: CaseFacts): string {
  return implied ? "routing, with a behavior case's prompt" : mode;
}

/** Names a cell of the routing matrix, for the filter that shows its cases. */
export function cellName(
  { expected, fired }: Omit<Confusion, 'count'>,
  column: number,
  { columns }: RunRecord,
): string {
  const where = columns.length > 1 ? ` (${columnName(columns[column])})` : '';
  return oneLine(`expected ${expected ?? 'no skill'}, fired ${fired ?? 'no skill'}${where}`, 400);
}
