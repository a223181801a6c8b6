import { isObject } from '../basics/json.js';
import { nearest } from '../basics/suggest.js';
import { CHECK_NOTES, checkListsSchema, checkSchema } from './assertions.js';
import { ASSERTION_KEYS } from './dialects/standard-schema.js';
import { foreignSchema } from './foreign-assertion.js';
import type { Source } from './source.js';

const LISTS = [...ASSERTION_KEYS, ...Object.keys(checkListsSchema.shape), 'must_not'];
const CHECK_KEYS = Object.keys(checkSchema.shape).filter((key) => key !== 'text');
const KNOWN = new Set([...Object.keys(checkSchema.shape), ...Object.keys(foreignSchema.shape), ...CHECK_NOTES]);

/** The fault of a case that would run with fewer or weaker checks than were written. `known` has the keys that are read. */
export function unreadChecks(source: Source, known: object): string | undefined {
  for (const [key, value] of Object.entries(isObject(source.value) ? source.value : {})) {
    const isList = Object.hasOwn(known, key) && LISTS.includes(key);
    const isUnknownList =
      !Object.hasOwn(known, key) && Array.isArray(value) && value.length > 0 && !key.startsWith('_');
    if (isList && value === null)
      source.at(key).warn('empty-check', `"${key}" has no value.`, 'List the checks, or remove it.');
    const slip = isUnknownList && nearest(key, LISTS) ? `The checks under "${key}" cannot be read.` : undefined;
    const fault = isList ? [value].flat().map(unreadPart).find(Boolean) : slip;
    if (!fault) continue;
    source.at(key).warn('unread-check', `${fault} The case cannot run.`, 'Correct it, or remove it.');
    return fault;
  }
  return undefined;
}

function unreadPart(check: unknown): string | undefined {
  // Other tools' checks have keys of their own, and nulls for those that they do not use.
  if (!isObject(check) || 'type' in check) return undefined;
  const slip = Object.keys(check).find((key) => !KNOWN.has(key) && !key.startsWith('_') && nearest(key, CHECK_KEYS));
  if (slip) return `The key "${slip}" of a check cannot be read.`;
  const empty = ['contains', 'matches', 'json', 'args'].find((key) => check[key] === null);
  return empty && `The key "${empty}" of a check has no value.`;
}
