// Where a hand-written file keeps its cases: in one list or several, in groups, or as the whole file.
import { isObject } from '../../basics/json.js';
import { nearest } from '../../basics/suggest.js';
import type { Document, Pointer } from '../../files/document.js';
import { inSnakeCase, type KeyMapping, type Meaning, mappedMeaningOf, meaningOf } from './meanings.js';
import { TRIGGER_LIST } from './trigger.js';

export const OWN_FILE_NAME = /(?:^|\/)evals\.(?:jsonc?|ya?ml)$/;
/** The standard and its documented relatives hold their cases under one of these keys. */
export const WRAPPERS = ['evals', 'cases', 'expects'];

const MAX_STEPS = 5;
const SET_ASIDE =
  /(?:^|_)(?:disabled|skip|skipped|retired|deprecated|archived?|old|drafts?|todo|removed|pending)(?:_|$)/;
const ABOUT_ROUTING: unknown[] = ['should_trigger', 'should_not_trigger', 'expected_skill'];
const NOT_EXPECTING: unknown[] = [
  ...['prompt', 'skill', 'id', 'timeout', 'timeout_ms', 'context', 'workspace', 'files', 'setup', 'messages'],
  ...['follow_ups', 'category', 'evals', 'note', 'other_skills', undefined],
];

/** One list of cases, or a mapping of them by id. */
export interface CaseList {
  pointer: Pointer;
  entries: [step: string | number, value: unknown][];
  /** What a key such as `should_not_trigger` says of all its cases. */
  fires?: boolean;
}

function meaningsIn(entry: unknown, mapping: KeyMapping): (Meaning | undefined)[] {
  return isObject(entry) ? Object.keys(entry).map((key) => meaningOf(key, mapping)) : [];
}

export function hasPrompt(entry: unknown, mapping: KeyMapping): boolean {
  if (!isObject(entry)) return false;
  return Object.entries(entry).some(([key, value]) => {
    const meaning = meaningOf(key, mapping);
    if (key === 'turns' || meaning === 'messages') return Array.isArray(value);
    const isInner = isObject(value) && /^inputs?$/.test(key);
    return isInner ? hasPrompt(value, mapping) : meaning === 'prompt' && typeof value !== 'object';
  });
}

export function saysWhetherItFires(entry: unknown, mapping: KeyMapping): boolean {
  return meaningsIn(entry, mapping).some((meaning) => ABOUT_ROUTING.includes(meaning));
}

/** The meanings of an entry's keys that say what the agent should do, beyond picking a skill. */
export function expectationsIn(entry: unknown, mapping: KeyMapping): (Meaning | undefined)[] {
  return meaningsIn(entry, mapping).filter((each) => !NOT_EXPECTING.includes(each) && !ABOUT_ROUTING.includes(each));
}

/** In a trigger list, the bare prompts of a group that only names its skill are those that should fire it. */
function promptsBySkill({ path, value }: Document, mapping: KeyMapping): CaseList[] {
  if (!TRIGGER_LIST.test(path) || !Array.isArray(value)) return [];
  return value.flatMap((group: unknown, index) => {
    const isBare = !saysWhetherItFires(group, mapping) && expectationsIn(group, mapping).length === 0;
    if (!isObject(group) || !meaningsIn(group, mapping).includes('skill') || !isBare) return [];
    return Object.entries(group).flatMap(([key, list]) =>
      /^(?:queries|prompts|phrases)$/.test(key) ? listsUnder(list, [index, key], mapping, true) : [],
    );
  });
}

function listsUnder(value: unknown, pointer: Pointer, mapping: KeyMapping, fires?: boolean): CaseList[] {
  if (typeof value !== 'object' || value === null || pointer.length > MAX_STEPS) return [];
  const entries: CaseList['entries'] = Array.isArray(value) ? [...value.entries()] : Object.entries(value);
  const isCase = ([, entry]: [unknown, unknown]): boolean => hasPrompt(entry, mapping);
  const isList = Array.isArray(value)
    ? entries.some(isCase) || (fires !== undefined && typeof value[0] === 'string')
    : pointer.length > 0 && entries.length > 0 && entries.every(isCase);
  if (isList) return [{ pointer, entries, fires }];
  return entries.flatMap(([step, inner]) => {
    const meaning = typeof step === 'string' ? meaningOf(step, mapping) : undefined;
    // `triggers` is as often the list of both kinds, or a skill's own keywords.
    const isSide = meaning === 'should_not_trigger' || (meaning === 'should_trigger' && !/^triggers?$/.test(`${step}`));
    if (meaning === 'note' || meaning === 'messages' || step === 'turns' || step === 'mocks') return [];
    return listsUnder(inner, [...pointer, step], mapping, isSide ? meaning === 'should_trigger' : fires);
  });
}

function wrapperOf({ value }: Document, mapping: KeyMapping): Pointer | undefined {
  if (Array.isArray(value)) return [];
  const key = isObject(value) && WRAPPERS.find((each) => each in value && mappedMeaningOf(each, mapping) !== 'note');
  return key ? [key] : undefined;
}

/**
 * The lists of a file that are read, and those that hold prompts and are not. `wrapper` is the standard's own list,
 * where it has none that can be read.
 */
export function listsIn(
  document: Document,
  mapping: KeyMapping,
): { read: CaseList[]; unread: CaseList[]; wrapper?: Pointer } {
  const { value, path } = document;
  const wrapper = wrapperOf(document, mapping);
  const isOneCase = !wrapper && hasPrompt(value, mapping) && expectationsIn(value, mapping).length > 0;
  const found = listsUnder(value, [], mapping).filter(({ entries }) => !isOneCase || isObject(entries[0]?.[1]));
  const all = found.length > 0 ? found : promptsBySkill(document, mapping);
  const keysOf = ({ pointer }: CaseList): string[] => pointer.filter((step) => typeof step === 'string');
  const isMapped = (list: CaseList): boolean => keysOf(list).some((key) => mappedMeaningOf(key, mapping));
  const isMain = ({ pointer }: CaseList): boolean => wrapper?.join() === pointer.join();
  const isNamed = (list: CaseList): boolean =>
    isMain(list) || list.fires !== undefined || keysOf(list).some((key) => meaningOf(key, mapping) === 'evals');
  const isSlip = (list: CaseList): boolean => !isNamed(list) && nearest(keysOf(list)[0] ?? '', WRAPPERS) !== undefined;
  const isSuite = OWN_FILE_NAME.test(path) || wrapper !== undefined || all.some(isNamed);
  const isRead = (list: CaseList): boolean => {
    if (isMain(list) || isMapped(list)) return true;
    if (keysOf(list).some((key) => SET_ASIDE.test(inSnakeCase(key))) || isSlip(list)) return false;
    if (list.fires !== undefined || list.entries.some(([, entry]) => saysWhetherItFires(entry, mapping))) return true;
    if (all.length === 1 && !wrapper && isNamed(list)) return true;
    return isSuite && list.entries.some(([, entry]) => expectationsIn(entry, mapping).length > 0);
  };
  const read = all.filter(isRead);
  const isInWrapper = read.some(({ pointer }) => wrapper?.every((step, index) => pointer[index] === step));
  return { read, unread: all.filter((list) => !read.includes(list)), wrapper: isInWrapper ? undefined : wrapper };
}
