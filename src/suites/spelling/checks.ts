// Hand-written checks, put into the keys of our own format.

import * as z from 'zod';
import { isObject } from '../../basics/json.js';
import { literalPattern } from '../../basics/literal-pattern.js';
import { checkSchema } from '../assertions.js';
import { foreignSchema, translate } from '../foreign-assertion.js';
import { readPattern } from '../pattern.js';
import { inSnakeCase, type Meaning, meaningOf } from './meanings.js';

type Written = Record<string, unknown>;

const SENTENCE_KEYS = ['text', 'description', 'check', 'assertion', 'criterion'];
const OTHER_SENTENCE = /^(?:criteria|statement|expectation|requirement|rule|question|behaviou?r|assert|rubric|desc)$/;
const VERB_KEY = /^(?:kind|(?:check_|match_|assertion_)?(?:type|method)|op|operator)$/;
const OPERAND_KEY = /^(?:values?|patterns?|phrases?|keywords?|terms|(?:sub)?strings?|needles?|regex(?:es)?|expected)$/;
const TEXT_VERB =
  /^(?:(?:output|response|text|must|should|does|not|no|required|forbidden|any|all|of|none)_)*(?:contains?|includes?|excludes?|grep|regexp?|match(?:es)?|keywords?|text|substring)(?:_(?:any|all|of|none|not|match|absent|present))*$/;
const NEGATIVE_VERB = /(?:^|_)(?:not|no|none|forbidden|excludes?|absent)(?:_|$)/;
const LABEL_KEY =
  /^(?:passed|evidence|weight|points|(?:max_)?score|critical|required|level|dimension|grader|auto|automated)$/;
const DETAIL_KEY =
  /^(?:min|max|expect|must|should|forbid|threshold|count|field|section|scope|pass_|fail_|criteria|rubric|any_of|all_of)/;
const WORDED_AS_NEGATIVE =
  /^(?:(?:the\s+)?(?:\S+\s+)?(?:(?:does|do|did|must|should|will|is)(?:\s+not|n['’]t)|never)|no|not|avoids?)\s|^(?:不|未|没有|禁止)/i;
const REGEX_SIGN = /\\[\w.(]|\.[*+]|\S\|\S|\(\?|\[.+\]|^\^|\$$/;

export const isKeyOfCheck = (key: string): boolean =>
  Object.hasOwn(checkSchema.shape, key) || Object.hasOwn(foreignSchema.shape, key);
const isScalar = (value: unknown): value is string | number => typeof value === 'string' || typeof value === 'number';
const shown = (value: unknown): string => (typeof value === 'string' ? value.trim() : JSON.stringify(value));

function labelOf(key: string): string {
  return inSnakeCase(key)
    .replaceAll('_', ' ')
    .replace(/^./, (first) => first.toUpperCase());
}

/** Whether a check says in a key of its own that it must not hold. */
function isInversion(key: string, value: unknown): boolean {
  if (/^(?:negated?|negative|invert(?:ed)?|absent)$/.test(key)) return value === true;
  return /^(?:expect(?:ed)?|should_(?:match|exist|pass)|present)$/.test(key) && (value === false || value === 'absent');
}

/** A test of the answer's text, as `{type: contains_any, values: […]}` or `{check_method: grep, patterns: […]}`. */
function textTests(check: Written): Written[] | undefined {
  const keys = Object.keys(check);
  const verbKey = keys.find((key) => VERB_KEY.test(key) && TEXT_VERB.test(inSnakeCase(String(check[key]))));
  const operandKey = keys.find((key) => OPERAND_KEY.test(key) && [check[key]].flat().every(isScalar));
  if (!verbKey || !operandKey) return undefined;
  const [verb, operands] = [inSnakeCase(String(check[verbKey])), [check[operandKey]].flat().map(String)];
  const isStandard = verbKey === 'type' && isKeyOfCheck(operandKey) && isScalar(check[operandKey]);
  if (operands.length === 0 || (isStandard && /^(?:not_)?(?:contains?|regex|match)/.test(verb))) return undefined;
  const { [verbKey]: _verb, [operandKey]: _operand, ...rest } = check;
  const not = NEGATIVE_VERB.test(verb);
  const isPattern = /grep|regex|match/.test(verb) || /pattern|regex/.test(operandKey);
  if (not || !verb.includes('any'))
    return operands.map((value) => ({
      ...rest,
      type: `${not ? 'not_' : ''}${isPattern ? 'regex' : 'contains'}`,
      value,
    }));
  return [
    { ...rest, type: 'regex', value: isPattern ? operands.join('|') : `(?i)${operands.map(literalPattern).join('|')}` },
  ];
}

/** The whole check for the judge, after its sentence if it has one. */
function asWritten(check: Written): Written {
  const key = SENTENCE_KEYS.find((each) => typeof check[each] === 'string');
  const { [key ?? '']: sentence = 'This requirement is met:', id: _id, ...rest } = check;
  return { text: `${shown(sentence)} ${JSON.stringify(rest)}` };
}

function isMechanical(check: Written): boolean {
  if ('type' in check)
    return (
      translate({ ...foreignSchema.safeParse(check).data, file: z.string().safeParse(check.file).data }) !== undefined
    );
  return Object.keys(check).some((key) => key !== 'text' && key !== 'not' && Object.hasOwn(checkSchema.shape, key));
}

/** Whether it would be decided without a part that changes what it asks, such as `min_count`. */
function losesDetail(check: Written): boolean {
  const keys = Object.keys(check);
  if (!('type' in check) && isMechanical(check)) return false;
  if (keys.some((key) => !isKeyOfCheck(key) && (DETAIL_KEY.test(key) || OPERAND_KEY.test(key)))) return true;
  const hasOnlyName = 'name' in check && !SENTENCE_KEYS.some((key) => key in check);
  return hasOnlyName && keys.some((key) => OPERAND_KEY.test(key)) && !isMechanical(check);
}

/** The item without its labels, with its sentence under `text`, and the tests that it has under keys such as `not_contains`. */
function partsOf(item: Written): { check: Written; tests: unknown[] } {
  const hasSentence = SENTENCE_KEYS.some((key) => key in item);
  const entries: [string, unknown][] = [];
  const tests: unknown[] = [];
  for (const [key, value] of Object.entries(item)) {
    const meaning = isKeyOfCheck(key) || 'type' in item ? undefined : meaningOf(key, {});
    const isAffirming = key.startsWith('expect') && (value === true || value === 'present');
    if (meaning && /^must_(?:not_)?(?:contain|match)$/.test(meaning)) tests.push(...checksUnder(key, value, meaning));
    else if (!hasSentence && OTHER_SENTENCE.test(key) && isScalar(value)) entries.push(['text', value]);
    else if (!LABEL_KEY.test(key) && !isAffirming) entries.push([key, value]);
  }
  return { check: Object.fromEntries(entries), tests };
}

const without = (check: Written, isLeft: (key: string, value: unknown) => boolean): Written =>
  Object.fromEntries(Object.entries(check).filter(([key, value]) => !isLeft(key, value)));

/** One item of a list of checks. What is already in a form that is read stays as it is. */
export function respellCheck(item: unknown): unknown[] {
  if (!isObject(item)) return [item];
  const { check, tests } = partsOf(item);
  const plain = without(check, isInversion);
  const isInverted = Object.keys(plain).length < Object.keys(check).length;
  const not = isInverted || check.not === true;
  const placed = tests.map((each) =>
    isObject(each) ? { ...each, file: check.file, not: Boolean(each.not) !== not } : each,
  );
  const isOnlyLabel = Object.keys(plain).every((key) => /^(?:id|name|text|description|file|not)$/.test(key));
  if (placed.length > 0 && isOnlyLabel) return placed;
  const own = (textTests(plain) ?? [plain]).map((each) => without(each, (key) => key !== 'type' && VERB_KEY.test(key)));
  // A sentence may have the "not" in it already, so only a mechanical test is turned round.
  if (own.some(losesDetail) || (isInverted && !own.every(isMechanical))) return [...placed, asWritten(check)];
  return [...placed, ...own.map((each) => (isInverted ? { ...each, not } : each))];
}

function patternTest(pattern: string, not: boolean): Written {
  return { matches: pattern, ignore_case: true, not };
}

function checkOf(key: string, text: string, meaning: Meaning): unknown {
  const not = /not|failures/.test(meaning);
  if (meaning === 'manual') return { manual: text };
  if (meaning.endsWith('contain')) return { contains: text, ignore_case: true, not };
  if (meaning.endsWith('match')) return patternTest(text, not);
  if (meaning.endsWith('patterns') && REGEX_SIGN.test(text) && !('fault' in readPattern(text)))
    return patternTest(text, not);
  if (meaning === 'files_exist' && /^[\w./-]+\.\w+$/.test(text)) return { file: text };
  const isSentence = /\s|[^ -~]/.test(text);
  if (meaning === 'failures' || (meaning === 'must_not' && isSentence)) {
    // "Does not suggest peanuts" under `anti_expectations` is what must hold, and not what must not.
    return { text, not: meaning === 'failures' || !WORDED_AS_NEGATIVE.test(text) };
  }
  return { text: meaning === 'assertions' && isSentence ? text : `${labelOf(key)}: ${text}` };
}

/** The checks that a key with this meaning holds. */
export function checksUnder(key: string, value: unknown, meaning: Meaning): unknown[] {
  const not = /not|failures/.test(meaning) || (meaning === 'described' && /^(?:forbid|banned)|_not_/.test(key));
  if (typeof value === 'boolean') return [{ text: labelOf(key), not: !value }];
  // Any one of them will do, so they cannot be asked one by one.
  if (/(?:^|_)(?:any|one_of|subset)(?:_|$)/.test(inSnakeCase(key)))
    return [{ text: `${labelOf(key)}: ${shown(value)}` }];
  return [value].flat().flatMap((item): unknown[] => {
    if (item === null || item === '') return [];
    if (isScalar(item)) return [checkOf(key, String(item), meaning)];
    const pattern = isObject(item) && !('type' in item) ? (item.regex ?? item.pattern) : undefined;
    // Under a key about files, or with a count, it is no plain test of the answer.
    const isOfAnswer =
      meaning !== 'files_exist' && !/file/i.test(key) && !Object.keys(item ?? {}).some((each) => DETAIL_KEY.test(each));
    if (typeof pattern === 'string' && isOfAnswer) return [patternTest(pattern, not)];
    const isPlainList =
      meaning === 'assertions' || (meaning === 'described' && !not && /_(?:assertions|checks)$/.test(key));
    if (isPlainList && isObject(item) && Object.keys(item).some(isKeyOfCheck)) return respellCheck(item);
    const sentence = isObject(item) && SENTENCE_KEYS.map((each) => item[each]).find(isScalar);
    const isSentences = sentence && /^(?:must_not|failures|manual)$/.test(meaning);
    return [isSentences ? checkOf(key, String(sentence), meaning) : { text: `${labelOf(key)}: ${shown(item)}` }];
  });
}
