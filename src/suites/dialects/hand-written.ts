// Files that vary the standard or a trigger list by hand. Their shapes are common, so they count only among evals.
import { isObject } from '../../basics/json.js';
import type { Document } from '../../files/document.js';
import type { Dialect } from '../dialect.js';
import { isSavedRun } from '../discovery/lookalikes.js';
import { expectationsIn, hasPrompt, listsIn, OWN_FILE_NAME, saysWhetherItFires } from '../spelling/entries.js';
import { type KeyMapping, meaningOf } from '../spelling/meanings.js';
import { TRIGGER_LIST } from '../spelling/trigger.js';
import { standard } from './standard.js';
import { readTriggers } from './triggers.js';

const FOLDER = /(?:^|\/)(?:_*(?:(?:skill[-_])?evals?|evaluations?)|trigger[-_][a-z]+|tests?\/[^/]+[-_]evals?)\//;
const NAME = /(?:^|[/._-])(?:evals?|triggers?|test[-_]prompts|skill[-_](?:routing|cases))(?:[._-][^/]*)?\.\w+$/;
export const AMONG_EVALS = new RegExp(`${FOLDER.source}|${NAME.source}`, 'i');

/** The entries that would be read, each with whether its list says that it fires. */
function entriesOf(document: Document, keys: KeyMapping): { entry: unknown; isSided: boolean }[] {
  const { path, value } = document;
  const namesSkill = isObject(value) && Object.keys(value).some((key) => /^skill(?:_name)?$/.test(key));
  if (!namesSkill && !AMONG_EVALS.test(path)) return [];
  const listed = listsIn(document, keys).read.flatMap(({ entries, fires }) =>
    entries.map(([, entry]) => ({ entry, isSided: fires !== undefined })),
  );
  // A task of waza's is a part of the suite that lists it.
  const isTask = isObject(value) && 'inputs' in value && path.includes('/tasks/');
  const all = listed.length === 0 && !isTask && hasPrompt(value, keys) ? [{ entry: value, isSided: false }] : listed;
  return all.some(({ entry }) => isSavedRun(entry)) ? [] : all;
}

export const handWrittenTriggers: Dialect = {
  name: 'triggers',
  isLoose: true,
  recognises(document, keys) {
    const entries = OWN_FILE_NAME.test(document.path) ? [] : entriesOf(document, keys);
    // There a bare `expected` names a skill, or says whether one fires.
    const isTriggerList = TRIGGER_LIST.test(document.path);
    const isRouting = ({ entry, isSided }: (typeof entries)[number]): boolean =>
      isSided ||
      saysWhetherItFires(entry, keys) ||
      (isTriggerList &&
        isObject(entry) &&
        Object.keys(entry).some((key) => /^(?:expected|category)$/.test(meaningOf(key, keys) ?? '')));
    const hasChecks = entries.some(({ entry }) =>
      expectationsIn(entry, keys).some((meaning) => meaning !== 'expected'),
    );
    return !hasChecks && entries.some(isRouting);
  },
  read: readTriggers,
};

export const handWritten: Dialect = {
  name: 'standard',
  isLoose: true,
  recognises: (document, keys) =>
    entriesOf(document, keys).some(
      ({ entry, isSided }) => isSided || saysWhetherItFires(entry, keys) || expectationsIn(entry, keys).length > 0,
    ),
  read: standard.read,
};
