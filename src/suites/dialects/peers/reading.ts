// How the readers of other tools' formats treat what they cannot read: it costs one case or one grader, and is named.

import * as z from 'zod';
import { isObject } from '../../../basics/json.js';
import { kept } from '../../../basics/memoize.js';
import { problemsOf } from '../../../basics/problem.js';
import { nearest } from '../../../basics/suggest.js';
import type { Document } from '../../../files/document.js';
import { readDocument } from '../../../files/read-document.js';
import { numeric } from '../../../files/values.js';
import type { Case } from '../../case.js';
import type { ReadContext } from '../../dialect.js';
import { Source } from '../../source.js';
import { linesToPaste, mappedMeaningOf } from '../../spelling/meanings.js';

const NOTE =
  /^[_$]|^x-|^(?:meta(?:data)?|tags?|labels?|notes?|comments?|description|references?|links?|authors?|owners?)$/i;
const MAY_ACT =
  /expect|assert|grader|check|must|forbid|reject|requir|rubric|criteri|set_?up|fixture|mock|^(?:files?|env)/i;
const SECONDS: Record<string, number> = { ms: 0.001, s: 1, m: 60, h: 3600, d: 86_400 };

/** In seconds, from a number of them or from text such as `90s` or `2m30s`. */
export const duration = z.preprocess((value) => {
  const written = String(value).replace(/\s/g, '');
  const parts = [...written.matchAll(/(\d+\.?\d*)(ms|s|m|h|d|$)/gy)];
  if (parts.length === 0 || parts.map(([part]) => part).join('') !== written) return value;
  return parts.reduce((sum, [, amount, unit = '']) => sum + Number(amount) * (SECONDS[unit] ?? 1), 0);
}, z.number('expected a time such as 90s or 5m').positive().max(86_400));

/** Any text, blank too. YAML reads `404` and `true` as none. */
export const word = z.preprocess(
  (value) => (Number.isSafeInteger(value) || typeof value === 'boolean' ? String(value) : value),
  z.string('expected text, so put it in quotes'),
);
export const count = numeric(z.int().min(0));
export const runs = numeric(z.int().min(1).max(1000));
export const variables = z.record(z.string().regex(/^[A-Za-z_]\w*$/), word);
/** A key whose value is read by itself. */
export const later = z.unknown().optional();

export function isBlank(value: unknown): boolean {
  return (
    value === undefined ||
    value === null ||
    value === '' ||
    (typeof value === 'object' && Object.keys(value).length === 0)
  );
}

/** Whether a list has an object with one of the keys. */
export function listHas(list: unknown, keys: string[]): boolean {
  return Array.isArray(list) && list.some((entry) => isObject(entry) && keys.some((key) => key in entry));
}

export function refuseKey(
  source: Source,
  why = 'cannot be run here',
  remedy = 'Remove it, or keep the case for its own tool.',
): void {
  if (!isBlank(source.value)) source.error('unread-key', `The key "${String(source.pointer.at(-1))}" ${why}.`, remedy);
}

/**
 * As `Source.read`, and an unknown key is an error if it may hold checks or set-up. With `isStrict` every key may, as
 * among a grader's settings.
 */
export function readKeys<T extends z.ZodObject>(
  source: Source,
  schema: T,
  notes: readonly string[] = [],
  isStrict = false,
): z.output<T> | undefined {
  const known = Object.keys(schema.shape);
  const unknown = Object.keys(isObject(source.value) ? source.value : {}).filter((key) => !known.includes(key));
  const isNote = (key: string): boolean =>
    notes.includes(key) || NOTE.test(key) || mappedMeaningOf(key, source.context.settings.keys) === 'note';
  for (const key of unknown.filter((each) => !isNote(each))) {
    const at = source.at(key);
    const meant = nearest(key, known);
    const remedy = meant ? `Did you mean "${meant}"?` : `If it is a note, ${linesToPaste(key, 'note')}`;
    if (isStrict || meant || MAY_ACT.test(key) || typeof at.value === 'object') refuseKey(at, 'is not read', remedy);
  }
  return source.read(schema, unknown);
}

/** Calls `read`. Its errors are reported as warnings that end in `consequence`, and the first is given as `fault`. */
export function contain<T>(
  source: Source,
  code: string,
  consequence: string,
  read: (source: Source) => T,
): { value?: T; fault?: string } {
  let fault: string | undefined;
  const report: ReadContext['report'] = (problem) => {
    if (problem.code === 'missing-fixture') fault ??= problem.message.replace(/ Its case.*/, '');
    if (problem.level !== 'error') return source.context.report(problem);
    fault ??= problem.message;
    const message = `${problem.message} ${consequence}`;
    source.context.report({
      ...problem,
      level: 'warning',
      code: /unread/.test(problem.code) ? problem.code : code,
      message,
    });
  };
  try {
    const value = read(new Source(source.document, { ...source.context, report }, source.pointer));
    return { value, fault };
  } catch (error) {
    problemsOf(error).forEach(report);
    return { fault };
  }
}

/** What is read of a case. The rest has defaults. */
export type CaseParts = Partial<Case>;

/** A case that cannot be read is errored by name, and the others run. */
export function readPeerCase(source: Source, id: string, read: (source: Source) => CaseParts | undefined): Case {
  const { value = {}, fault } = contain(source, 'unread-case', 'Its case cannot run.', read);
  const given = Object.entries(value).filter(([, part]) => !isBlank(part));
  const parts: CaseParts = Object.fromEntries(given);
  const each: Case = { id, line: source.line, prompt: id, checks: [], overlays: [], fixtures: [], tags: [], ...parts };
  const why = fault ?? each.fault;
  if (!why) return each;
  // Without a check it would be in no run, and so in no report.
  return {
    ...each,
    fault: why,
    checks: each.checks[0] ? each.checks : [{ kind: 'manual', text: 'The case can be read', why }],
  };
}

/** Another value at the same place, so that faults in it name the right line. */
export function withValue(source: Source, value: unknown): Source {
  const put = (inner: unknown, step: PropertyKey): unknown => ({ [step]: inner });
  return new Source(
    { ...source.document, value: source.pointer.reduceRight(put, value) },
    source.context,
    source.pointer,
  );
}

const documents = new WeakMap<ReadContext['skills'], Map<string, Document>>();

/** Another file that a suite names. Each is parsed once for a tree. Throws `SetupError`. */
export function sourceAt({ context, document }: Source, path: string): Source {
  const known = documents.get(context.skills) ?? new Map<string, Document>();
  documents.set(context.skills, known);
  const read = kept(known, path, () => readDocument(context.root, path, document.path));
  return new Source(read, context);
}
