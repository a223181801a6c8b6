import { distance } from 'fastest-levenshtein';
import { childOf, isObject } from '../basics/json.js';
import { nearest } from '../basics/suggest.js';
import { CHECK_NOTES, checkListsSchema, checkSchema } from './assertions.js';
import { ASSERTION_KEYS } from './dialects/standard-schema.js';
import { foreignSchema } from './foreign-assertion.js';
import type { Source } from './source.js';
import {
  inSnakeCase,
  linesToPaste,
  type Meaning,
  mappedMeaningOf,
  meaningOf,
  OF_SCORING,
} from './spelling/meanings.js';

const LISTS = [...ASSERTION_KEYS, ...Object.keys(checkListsSchema.shape), 'must_not'];
const CASE_KEYS = Object.fromEntries([...LISTS, 'should_trigger', 'expected_output'].map((key) => [key, true]));
const CHECK_KEYS = Object.keys(checkSchema.shape).filter((key) => key !== 'text');
const KNOWN = new Set([...Object.keys(checkSchema.shape), ...Object.keys(foreignSchema.shape), ...CHECK_NOTES]);

const CHECK_WORD =
  /(?:^|_)(?:un)?(?:assert|expect|check|criteri|rubric|must|should|forbid|requir|verif|validat|grade|judge|oracle|golden|contain|regex|pattern|keyword|avoid|fail|success|answer|constraint|trigger|(?:min|max)_(?:word|length|line|char|count))/;
const SET_UP_WORD =
  /(?:^|_)(?:fixtures?|scaffolds?|setup|files?|artifact|env|environment|sandbox|seeds?|mocks?|stubs?|workspace|cwd|workdir|dir|preconditions?|prerequisites|history|system_prompt|before|turns|images?|inputs?)(?:_|$)/;
const ABOUT_THE_TEST =
  /(?:^|_)(?:why|what|how|notes?|reason|purpose|tests?|tested|objective|hypothesis|risk|regression|origin|provenance|trap)(?:_|$)/;
const SPEAKS_OF_THE_TEST =
  /^(?:tests?|verif|checks?|ensur|validat|guards?|catch|prob|measur|cover)\w* |\b(?:th(?:e|is) (?:skill|eval|test|case)|baseline|SKILL\.md)\b/i;
const SET_UP: unknown[] = ['context', 'files', 'workspace', 'setup', 'messages', 'follow_ups'];

/** A key that was not read, and may matter. */
export interface Unread {
  source: Source;
  holds: 'checks' | 'set-up';
}

export function isEmpty(value: unknown): boolean {
  return value === null || value === '' || (typeof value === 'object' && Object.keys(value).length === 0);
}

/** Whether a key is one of `known`, mistyped. */
export function isSlipFor(key: string, known: object): boolean {
  const meant = nearest(key, Object.keys(known));
  return meant !== undefined && distance(key, meant) <= 2;
}

function holdsBy(key: string, value: unknown, depth: number): Unread['holds'] | undefined {
  const name = inSnakeCase(key);
  const isNote = ['note', 'category', 'skill', 'id'].includes(meaningOf(key, {}) ?? '');
  const isSwitch = typeof value === 'boolean' && /^(?:requir|negative|positive)/.test(name);
  if (isEmpty(value) || isNote || isSwitch || OF_SCORING.test(name) || /(?:modes?|method)$/.test(name))
    return undefined;
  if (/^requir/.test(name) || (SET_UP_WORD.test(name) && !CHECK_WORD.test(name)))
    return value === false ? undefined : 'set-up';
  if (CHECK_WORD.test(name) || (isSlipFor(key, CASE_KEYS) && typeof value !== 'number')) return 'checks';
  const isSentence = (item: unknown): boolean => typeof item === 'string' && /\S \S+ \S/.test(item);
  if (depth === 0 && Array.isArray(value) && value.some(isSentence)) return 'checks';
  const inner = [value].flat().filter(isObject).flatMap(Object.entries);
  return depth < 3 ? inner.map(([step, each]) => holdsBy(step, each, depth + 1)).find(Boolean) : undefined;
}

/** What a key that was not read may hold, by the meaning that its value did not fit, or else by its name and shape. */
export function mayHold({ pointer, value }: Source, meaning?: Meaning): Unread['holds'] | undefined {
  if (SET_UP.includes(meaning)) return 'set-up';
  const isExpectation = meaning === 'expected_skill' || meaning?.startsWith('should_');
  return isExpectation && !/^(?:triggers?|negative|positive)$/.test(String(pointer.at(-1)))
    ? 'checks'
    : holdsBy(String(pointer.at(-1)), value, 0);
}

/** Whether an unknown key holds prose that is not plainly about the test itself, and so may be for the agent. */
export function mayBeContext({ pointer, value }: Source): boolean {
  const isProse = typeof value === 'string' && /(?:\S+\s+){7}\S|\p{Script=Han}.{20}/u.test(value);
  return isProse && !ABOUT_THE_TEST.test(inSnakeCase(String(pointer.at(-1)))) && !SPEAKS_OF_THE_TEST.test(value);
}

/** The keys of an object, in a format with fixed keys, that are not `known` and may matter. */
export function unreadKeys(source: Source, known: object): Unread[] {
  return Object.keys(isObject(source.value) ? source.value : {}).flatMap((key) => {
    const isRead = Object.hasOwn(known, key) || mappedMeaningOf(key, source.context.settings.keys) === 'note';
    const holds = isRead ? undefined : mayHold(source.at(key));
    return holds ? [{ source: source.at(key), holds }] : [];
  });
}

function remedyFor({ source, holds }: Unread, known: object, canMap: boolean): string {
  const { value, pointer, context } = source;
  const key = String(pointer.at(-1));
  const holder = pointer.slice(0, -1).reduce(childOf, source.document.value);
  const meant = isSlipFor(key, known) ? nearest(key, Object.keys(known)) : undefined;
  if (meant && childOf(holder, meant) === undefined) return `Did you mean "${meant}"?`;
  // YAML makes an object of `git commit -m "fix: the sum"`.
  const isSplit = (item: unknown): boolean => isObject(item) && Object.keys(item).some((each) => each.includes(' '));
  if (key === 'setup' && Array.isArray(value) && value.some(isSplit)) return 'Put a command that holds ": " in quotes.';
  if (!canMap)
    return `Write it under a key of this format. Or, if the case does not need it, ${linesToPaste(key, 'note')}`;
  const isProse = [value].flat().every((item) => typeof item === 'string' && /\s/.test(item));
  if (mappedMeaningOf(key, context.settings.keys) || (holds === 'set-up' && !isProse)) {
    const own = holds === 'checks' ? '"assertions"' : '"files", "workspace" or "setup"';
    return `Write it under ${own}. Or, if the case does not need it, ${linesToPaste(key, 'note')}`;
  }
  const how = holds === 'checks' ? 'To have the judge decide it' : 'To say it to the agent before the prompt';
  return `Map it to "note" if it is one. ${how}, ${linesToPaste(key, holds === 'checks' ? 'assertions' : 'context')}`;
}

/** Warns of keys that were not read, and gives the fault of their case. `known` has the keys that are read. */
export function reportUnread(unread: Unread[], known: object, canMap = true): string | undefined {
  const faults = unread.map((each) => {
    const fault = `The ${each.holds} under "${String(each.source.pointer.at(-1))}" cannot be read.`;
    const code = each.holds === 'checks' ? 'unread-check' : 'unread-setup';
    each.source.warn(code, `${fault} A case that has this key cannot run.`, remedyFor(each, known, canMap));
    return fault;
  });
  return faults.join(' ') || undefined;
}

/** The fault of a case whose lists of checks hold fewer or weaker checks than were written. */
export function unreadChecks(source: Source): string | undefined {
  for (const [key, value] of Object.entries(isObject(source.value) ? source.value : {})) {
    if (!LISTS.includes(key)) continue;
    if (value === null) source.at(key).warn('empty-check', `"${key}" has no value.`, 'List the checks, or remove it.');
    const fault = [value].flat().map(unreadPart).find(Boolean);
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
