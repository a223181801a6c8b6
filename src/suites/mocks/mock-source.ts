import * as z from 'zod';
import { childOf, isObject } from '../../basics/json.js';
import { nearest } from '../../basics/suggest.js';
import type { Source } from '../source.js';
import { keysOf, SPELLINGS } from './syntax.js';

const NOTE = /^[_$]|^x-|^\/\//;
const NOTES = ['name', 'description', 'note', 'notes', 'comment'];

/** The value of a key, under whichever spelling it has. */
export function spelled(source: Source, key: string): Source {
  const names = [key, ...(SPELLINGS[key] ?? [])];
  return source.at(names.find((name) => childOf(source.value, name) !== undefined) ?? key);
}

/** As `Source.read`, in any spelling. An unknown key is an error, since a mock without it would answer other calls. */
export function readStrictly<T extends z.ZodObject>(source: Source, schema: T): z.output<T> | undefined {
  const written = new Map(Object.keys(schema.shape).map((key) => [String(spelled(source, key).pointer.at(-1)), key]));
  const strays = Object.keys(isObject(source.value) ? source.value : {}).filter(
    (key) => !written.has(key) && !NOTES.includes(key) && !NOTE.test(key),
  );
  for (const key of strays) {
    const known = Object.keys(schema.shape);
    const same = known.find((each) => SPELLINGS[each]?.includes(key));
    const meant = nearest(key, keysOf(schema));
    const remedy = meant ? `Did you mean "${meant}"?` : `The keys here are ${known.join(', ')}.`;
    if (same) source.at(key).error('duplicate-key', `This gives "${same}" a second time.`, 'Remove one.');
    else source.at(key).error('unknown-key', `The key "${key}" is not known, so this mock cannot be read.`, remedy);
  }
  const shape = Object.fromEntries([...written].map(([name, key]) => [name, schema.shape[key]]));
  const read = source.read(z.object(shape), [...NOTES, ...strays]);
  if (!read) return undefined;
  return Object.fromEntries(Object.entries(read).map(([name, value]) => [written.get(name), value])) as z.output<T>;
}

/** Reads an object whose keys are names. `what` says of what, for the error. */
export function readNamed<T>(
  source: Source,
  what: string,
  read: (entry: Source, name: string) => T,
): Record<string, T> {
  const { value } = source;
  if (value === undefined || value === null) return {};
  if (!isObject(value)) {
    const key = String(source.pointer.at(-1));
    source.error('invalid-value', `"${key}" must be an object.`, `Give it the name of each ${what} as a key.`);
    return {};
  }
  const names = Object.keys(value).filter((name) => !(NOTE.test(name) && typeof value[name] === 'string'));
  return Object.fromEntries(names.map((name) => [name, read(source.at(name), name)]));
}

/** One answer or a list of them. An empty text is an answer too. */
export function answersIn(source: Source): Source[] {
  return source.value === '' ? [source] : source.items();
}
