// Pipecat ignores keys that it does not know. We warn of them, and refuse those that may be a check.
import * as z from 'zod';
import { isObject } from '../../basics/json.js';
import type { Problem } from '../../basics/problem.js';
import { nearest } from '../../basics/suggest.js';
import type { Document, Pointer } from '../../files/document.js';

const NOTE = /^description$|^[_$]|^x-/;
/** Keys of Pipecat's that have no effect here. */
const UNUSED = ['api_key', 'language', 'device', 'compute_type', 'runs_dir', 'explainer', 'explain_below'];

type Mapping<T extends z.ZodRawShape> = z.ZodType<z.output<z.ZodObject<T>>>;

/** A key that is written with no value counts as absent. `mayCheck` picks the unknown keys that are errors. */
export function mapping<T extends z.ZodRawShape>(shape: T, mayCheck = (_key: string): boolean => false): Mapping<T> {
  return z.preprocess((value, context) => {
    if (!isObject(value)) return value;
    for (const key of Object.keys(value)) {
      if (Object.hasOwn(shape, key) || NOTE.test(key)) continue;
      const refused = mayCheck(key);
      if (!refused && UNUSED.includes(key)) continue;
      const params = { holder: value, refused, meant: nearest(key, Object.keys(shape)) };
      context.addIssue({ code: 'custom', path: [key], message: 'unknown key', params });
    }
    return Object.fromEntries(Object.entries(value).filter(([, each]) => each !== null));
  }, z.object(shape));
}

/** A mapping whose unknown keys are errors, so that a scenario cannot pass because a check in it was ignored. */
export function checkMapping<T extends z.ZodRawShape>(shape: T): Mapping<T> {
  return mapping(shape, () => true);
}

/** `locate` leads from a path in the value to where that is written in the file. */
export function readKeys<T>(
  schema: z.ZodType<T>,
  value: unknown,
  file: Pick<Document, 'path' | 'lineOf'>,
  report: (problem: Problem) => void,
  locate = (path: Pointer): Pointer => path,
): T | undefined {
  const copy = structuredClone(value);
  const place = (path: Pointer): Pick<Problem, 'file' | 'line'> => ({
    file: file.path,
    line: file.lineOf(locate(path)),
  });
  let refused = false;
  for (;;) {
    const { data, error } = schema.safeParse(copy);
    if (!error) return refused ? undefined : data;
    const unknown = error.issues.flatMap((issue) => (issue.code === 'custom' && issue.params ? [issue] : []));
    for (const { path, params } of unknown) {
      const key = String(path.at(-1));
      delete params?.holder[key];
      const guess = params?.meant ? `Did you mean "${params.meant}"?` : undefined;
      const problem: Pick<Problem, 'level' | 'message' | 'remedy'> = params?.refused
        ? {
            level: 'error',
            message: `The key "${key}" is not known here, so what it asks for would go unchecked.`,
            remedy: guess ?? `Remove it, or make it a note by writing "x-${key}".`,
          }
        : { level: 'warning', message: `The key "${key}" is not known, and has no effect.`, remedy: guess };
      refused ||= problem.level === 'error';
      report({ code: 'unknown-key', ...problem, ...place(path) });
    }
    // What lies under a mapping with an unknown key has not been looked at yet.
    if (unknown.length > 0) continue;
    for (const { path, message } of error.issues) {
      const key = z.core.toDotPath(locate(path));
      report({ level: 'error', code: 'invalid-value', message: `${key ? `${key}: ` : ''}${message}.`, ...place(path) });
    }
    return undefined;
  }
}
