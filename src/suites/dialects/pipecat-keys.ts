// Pipecat ignores keys that it does not know. So do we, with a warning: a misspelt expectation checks nothing.
import * as z from 'zod';
import { isObject } from '../../json.js';
import type { Problem } from '../../problem.js';
import { nearest } from '../../suggest.js';
import type { Document, Pointer } from '../dialect.js';

/** Keys of Pipecat's that have no effect here, and notes. */
const UNUSED = /^(?:description|api_key|language|device|compute_type|runs_dir)$|^[_$]|^x-/;

/** A key that is written with no value counts as absent. */
export function mapping<T extends z.ZodRawShape>(shape: T): z.ZodType<z.output<z.ZodObject<T>>> {
  return z.preprocess((value, context) => {
    if (!isObject(value)) return value;
    for (const key of Object.keys(value)) {
      if (Object.hasOwn(shape, key) || UNUSED.test(key)) continue;
      const params = { holder: value, meant: nearest(key, Object.keys(shape)) };
      context.addIssue({ code: 'custom', path: [key], message: 'unknown key', params });
    }
    return Object.fromEntries(Object.entries(value).filter(([, each]) => each !== null));
  }, z.object(shape));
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
  for (;;) {
    const { data, error } = schema.safeParse(copy);
    if (!error) return data;
    const unknown = error.issues.flatMap((issue) => (issue.code === 'custom' && issue.params ? [issue] : []));
    for (const { path, params } of unknown) {
      const key = String(path.at(-1));
      delete params?.holder[key];
      const remedy = params?.meant ? `Did you mean "${params.meant}"?` : undefined;
      const message = `The key "${key}" is not known, and has no effect.`;
      report({ level: 'warning', code: 'unknown-key', message, remedy, ...place(path) });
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
