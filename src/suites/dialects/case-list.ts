import * as z from 'zod';
import { isObject } from '../../basics/json.js';
import type { Problem } from '../../basics/problem.js';
import type { Document, Pointer } from '../../files/document.js';
import { MAX_CASES } from '../../files/limits.js';
import type { SuiteContent } from '../dialect.js';
import { commandsIn, readPreparation } from '../preparation.js';
import { startingFolders } from '../seeds.js';
import { withSideChecks } from '../side-checks.js';
import { type Source, tooManyCases } from '../source.js';
import { type SharedKey, sharedKeys } from '../spelling/case.js';
import { type CaseList, listsIn, WRAPPERS } from '../spelling/entries.js';
import { linesToPaste, mappedMeaningOf, meaningOf } from '../spelling/meanings.js';
import { type Entry, readEntries } from './case-entries.js';
import type { Shared } from './standard-case.js';
import { FILE_NOTES, fileSchema, PROMPT_KEYS } from './standard-schema.js';

/** Only so that a slip in either key is named. */
const twoListsSchema = fileSchema.extend({
  should_trigger: z.unknown().optional(),
  should_not_trigger: z.unknown().optional(),
});

/** The objects in a document's list of cases under one of the documented keys, for telling its dialect. */
export function entriesIn({ value }: Document): Record<string, unknown>[] {
  const list = isObject(value) ? value[WRAPPERS.find((key) => key in value) ?? ''] : value;
  return Array.isArray(list) ? list.filter(isObject) : [];
}

/** Whether an entry has a prompt and one of these keys. */
export function isCaseWith(entry: unknown, keys: readonly string[]): boolean {
  return isObject(entry) && PROMPT_KEYS.some((key) => key in entry) && keys.some((key) => key in entry);
}

/** The warning for a list that holds prompts and is not read. */
export function unreadList(document: Document, { pointer }: CaseList): Problem {
  const key = String(pointer.findLast((step) => typeof step === 'string'));
  return {
    level: 'warning',
    code: 'unread-cases',
    message: `The prompts under "${key}" do not run.`,
    remedy: `Map the key to "note" if they are not cases. If they are, ${linesToPaste(key, 'evals')}`,
    file: document.path,
    line: document.lineOf(pointer),
  };
}

function keysOf({ value }: Source): string[] {
  return isObject(value) ? Object.keys(value) : [];
}

/** Whether a key of the file is one of our own, with a value of our kind. */
function isOwnKey(file: Source, key: string): boolean {
  const { value } = file.at(key);
  if (!Object.hasOwn(fileSchema.shape, key) || mappedMeaningOf(key, file.context.settings.keys)) return false;
  if (key === 'setup') return value === null || commandsIn(value) !== undefined;
  return key !== 'workspace' || typeof value !== 'object';
}

/** The keys of the groups that a list lies in, such as a `fixture` for a group's cases. */
function groupKeys(file: Source, pointer: Pointer): SharedKey[] {
  return pointer.slice(1).flatMap((_, index) => {
    const group = file.at(...pointer.slice(0, index + 1));
    const holdsCases = (key: string): boolean => key === pointer[index + 1];
    return sharedKeys(
      group,
      keysOf(group).filter((key) => !holdsCases(key)),
    );
  });
}

function entriesOf(file: Source, { pointer, entries, fires }: CaseList, keys: SharedKey[], isFirst: boolean): Entry[] {
  const inherited = { keys: [...keys, ...groupKeys(file, pointer)], fires };
  return entries.map(([step, value]) => {
    const source = file.at(...pointer, step);
    if (!isObject(value)) return { source, inherited };
    // Each list of a file numbers its cases from 1.
    const numbered = !isFirst && typeof value.id === 'number' ? [...pointer, value.id].join('-') : undefined;
    const id = numbered ?? (typeof step === 'string' && value.id === undefined ? step : undefined);
    return { source, inherited, id };
  });
}

/** Reads a file's lists of cases, or a file that is one case. */
export function readCaseList(file: Source, staging?: Pick<Shared, 'folders' | 'overlaysOf'>): SuiteContent {
  const { document, context } = file;
  const { read, unread, wrapper } = listsIn(document, context.settings.keys);
  const isOneCase = read.length === 0 && !wrapper;
  for (const list of isOneCase ? [] : unread) context.report(unreadList(document, list));
  const listKeys = new Set([...read, ...unread].map(({ pointer }) => pointer[0]));
  const others = isOneCase ? [] : keysOf(file).filter((key) => !listKeys.has(key));
  const keys = sharedKeys(
    file,
    others.filter((key) => !isOwnKey(file, key)),
  );
  const isLeft = (key: string): boolean =>
    isOwnKey(file, key) ||
    (!keys.some(({ source }) => source.pointer[0] === key) && meaningOf(key, context.settings.keys) !== 'note');
  const top = file.withValue(Object.fromEntries(others.filter(isLeft).map((key) => [key, file.at(key).value])));
  const defaults =
    top.read(read.some(({ fires }) => fires !== undefined) ? twoListsSchema : fileSchema, FILE_NOTES) ?? {};
  const folders = startingFolders(file, ['skill', 'suite', 'root']);
  const shared = { file: top, defaults, preparation: readPreparation(top), folders, overlaysOf: () => [], ...staging };
  const lone = isOneCase ? [file] : wrapper ? file.at(...wrapper).cases() : [];
  const entries = [
    ...lone.map((source) => ({ source, inherited: { keys } })),
    ...read.flatMap((list) => entriesOf(file, list, keys, list === read[0] || list.pointer.join() === 'evals')),
  ];
  if (entries.length <= MAX_CASES)
    return { cases: withSideChecks(readEntries(entries, shared), file), concurrency: defaults.concurrency };
  context.report(tooManyCases(document.path, entries.length));
  return { cases: [] };
}
