// What the peers' tables of graders are made of.
import type * as z from 'zod';
import { nearest } from '../../../basics/suggest.js';
import { patternAt } from '../../assertions.js';
import type { Seed } from '../../case.js';
import type { CallPattern, Check, TextMatch } from '../../check.js';
import type { Source } from '../../source.js';
import { scriptWord, shellWord } from './files.js';
import { contain, readKeys, withValue } from './reading.js';
import adapter from './run-grader.mjs?raw';

/** Reads one type of grader's settings. `Shared` is what the graders of a case have in common. */
export type Grader<Shared> = (settings: Source, shared: Shared) => Check[];

/** One row of a table: a grader's settings, and the checks that they make. */
export function grader<Shared, T extends z.ZodObject>(
  schema: T,
  checksOf: (settings: z.output<T>, source: Source, shared: Shared) => Check[],
  notes: string[] = [],
): Grader<Shared> {
  return (source, shared) => {
    const settings = readKeys(withValue(source, source.value ?? {}), schema, notes, true);
    return settings ? checksOf(settings, source, shared) : [];
  };
}

/** The row for a type. One that is not in the table is reported. */
export function rowOf<Shared>(table: Record<string, Grader<Shared>>, type: Source): Grader<Shared> {
  const name = String(type.value);
  const row = Object.hasOwn(table, name) ? table[name] : undefined;
  const meant = row ? undefined : nearest(name, Object.keys(table));
  const remedy = meant ? `Did you mean "${meant}"?` : 'Use another type, or decide it in a review.';
  if (!row) type.error('unread-grader', `A grader of the type "${name}" cannot be run here.`, remedy);
  return row ?? (() => []);
}

/** A grader that cannot be read is one check that stays ungraded, under its name. */
export function readGrader(source: Source, name: string, read: (source: Source) => Check[]): Check[] {
  const { value = [], fault } = contain(source, 'unread-grader', 'Its case stays ungraded.', read);
  return fault ? [{ kind: 'manual', text: `The grader ${name} must pass`, why: fault }] : value;
}

export function asOne(checks: Check[]): Check {
  return checks.length === 1 && checks[0] ? checks[0] : { kind: 'group', rule: 'all', checks };
}

/** A pattern that is not valid is reported, so what stands for it is never used. */
export function patternOf(source: Source, written: string, flags = ''): TextMatch {
  return patternAt(source, written, flags)[0] ?? { contains: written, ignoreCase: false };
}

/** A glob that fits only this path. With `keep`, those signs stay special. */
export function literalGlob(path: string, keep = ''): string {
  return path.replace(/[*?[\]{}()!+@|]/g, (sign) => (keep.includes(sign) ? sign : `\\${sign}`));
}

export const HAS_ANSWER: Check = { kind: 'output', match: { pattern: '[^]', flags: '' }, negate: false };
export const called = (call: CallPattern, min = 1): Check => ({ kind: 'calls', call, min });
export const notCalled = (call: CallPattern): Check => ({ kind: 'calls', call, min: 0, max: 0 });
export const copilotTool = (name: string | TextMatch): CallPattern => ({ name, spelling: 'copilot' });

/** One sentence for the judge, from several. */
export function rubricOf(criteria: string[], instructions?: string): string {
  const listed = criteria.length > 1 ? `Taken together:\n- ${criteria.join('\n- ')}` : criteria[0];
  return [instructions?.trim(), listed].filter(Boolean).join('\n\n');
}

/** A check that runs a grader's code through `run-grader.mjs`, which gives it what its own tool would. */
export function adapted(
  protocol: 'vally' | 'waza' | 'javascript',
  { label, code, seconds, before = '' }: { label: string; code: string; seconds: number; before?: string },
  scripts: Seed[],
): Check {
  const to = '.run-grader.mjs';
  scripts.push({ kind: 'text', content: adapter, to });
  const run = `${before}node ${scriptWord(to)} ${protocol} ${shellWord(code)}`;
  return { kind: 'script', label, run, seconds, spelling: 'copilot' };
}
