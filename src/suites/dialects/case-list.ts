import { isObject } from '../../basics/json.js';
import type { Document, Pointer } from '../../files/document.js';
import type { SuiteContent } from '../dialect.js';
import { readPreparation } from '../preparation.js';
import { startingFolders } from '../seeds.js';
import type { Source } from '../source.js';
import { readStandardCase, type Shared } from './standard-case.js';
import { FILE_NOTES, fileSchema, PROMPT_KEYS } from './standard-schema.js';

// The standard's relatives all hold a list of cases, bare or under one of these keys.
const WRAPPERS = ['evals', 'cases', 'expects'];

function listPointer({ value }: Document): Pointer | undefined {
  if (Array.isArray(value)) return [];
  const key = isObject(value) ? WRAPPERS.find((wrapper) => wrapper in value) : undefined;
  return key === undefined ? undefined : [key];
}

/** The objects in a document's list of cases, for telling its dialect. */
export function entriesIn(document: Document): Record<string, unknown>[] {
  const [key] = listPointer(document) ?? [];
  const list = isObject(document.value) ? document.value[String(key)] : document.value;
  return Array.isArray(list) ? list.filter(isObject) : [];
}

/** Whether an entry has a prompt and one of these keys. */
export function isCaseWith(entry: unknown, keys: readonly string[]): boolean {
  return isObject(entry) && PROMPT_KEYS.some((key) => key in entry) && keys.some((key) => key in entry);
}

/** Reads a list of cases, or a file that is one case. */
export function readCaseList(file: Source, staging?: Pick<Shared, 'folders' | 'overlaysOf'>): SuiteContent {
  const pointer = listPointer(file.document);
  const defaults = (pointer?.length ? file.read(fileSchema, FILE_NOTES) : undefined) ?? {};
  const folders = startingFolders(file, ['skill', 'suite', 'root']);
  const preparation = pointer?.length ? readPreparation(file) : {};
  const shared = { file, defaults, preparation, folders, overlaysOf: () => [], ...staging };
  for (const key of pointer?.length ? WRAPPERS : []) {
    if (
      key === pointer?.[0] ||
      !file
        .at(key)
        .items()
        .some(({ value }) => isCaseWith(value, PROMPT_KEYS))
    )
      continue;
    file
      .at(key)
      .warn('unknown-key', `The cases under "${key}" do not run.`, `Move them under "${String(pointer?.[0])}".`);
  }
  const entries = pointer ? file.at(...pointer).cases() : [file];
  return { cases: entries.flatMap((entry) => readStandardCase(entry, shared)), concurrency: defaults.concurrency };
}
