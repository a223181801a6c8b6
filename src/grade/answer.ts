import { jsonIn } from '../basics/embedded-json.js';
import { isObject, valueAt } from '../basics/json.js';
import type { CheckOf, Predicate } from '../suites/check.js';
import { type Criterion, type Decision, decided, majorityOf, type PendingCheck, quote } from './decision.js';
import { findMatch } from './find-match.js';

/** Magpie's own list. A suite's `proseFields` add to it. */
const PROSE_FIELDS = 'rationale reason reasons drop_reason blockers notes summary explanation details description';
/** Where predicates find an answer that is not JSON. */
const RAW_OUTPUT = 'raw_output';
const FAULTS_SHOWN = 8;

/** A difference that fails the check, or one that only the judge can weigh. */
type AnswerMismatch = { fault: string } | { criterion: Criterion; place: string };

interface Matching {
  exact: boolean;
  prose: ReadonlySet<string>;
}

function proseFieldsOf(check: CheckOf<'answer'>): Set<string> {
  return new Set([...PROSE_FIELDS.split(' '), ...check.proseFields]);
}

function loosely(value: unknown): unknown {
  return typeof value === 'string' ? value.trim().replace(/\s+/g, ' ').toLowerCase() : value;
}

function compareField(
  expected: unknown,
  actual: unknown,
  key: string,
  place: string,
  rules: Matching,
): AnswerMismatch[] {
  if (actual === undefined) return [{ fault: `${place} is missing.` }];
  const differences = compare(expected, actual, place, rules);
  if (rules.exact || !rules.prose.has(key) || differences.length === 0) return differences;
  const text = `The field ${place} of the answer reaches the same conclusion as this, in any wording: ${JSON.stringify(expected)}`;
  return [{ criterion: { form: 'required', text }, place }];
}

function compare(expected: unknown, actual: unknown, place: string, rules: Matching): AnswerMismatch[] {
  if (isObject(expected) && isObject(actual)) {
    const inside = (key: string): string => (place ? `${place}.${key}` : key);
    const extra = rules.exact ? Object.keys(actual).filter((key) => !Object.hasOwn(expected, key)) : [];
    return [
      ...Object.entries(expected).flatMap(([key, value]) =>
        compareField(value, Object.hasOwn(actual, key) ? actual[key] : undefined, key, inside(key), rules),
      ),
      ...extra.map((key) => ({ fault: `${inside(key)} is not expected.` })),
    ];
  }
  if (Array.isArray(expected) && Array.isArray(actual) && expected.length === actual.length) {
    return expected.flatMap((item, index) => compare(item, actual[index], `${place}[${index}]`, rules));
  }
  const equal = rules.exact ? expected === actual : loosely(expected) === loosely(actual);
  return equal ? [] : [{ fault: `${place || 'The answer'} is ${quote(actual)}, not ${quote(expected)}.` }];
}

function isEmpty(value: unknown): boolean {
  if (value === undefined || value === null) return true;
  return typeof value === 'object' ? Object.keys(value).length === 0 : value === '';
}

function holds(predicate: Exclude<Predicate, { test: 'judged' }>, value: unknown): boolean {
  const text = typeof value === 'string' ? value : JSON.stringify(value);
  switch (predicate.test) {
    case 'matches':
      return predicate.all.every((match) => findMatch(match, text) >= 0);
    case 'max-length':
      return (Array.isArray(value) ? value : [...text]).length <= predicate.max;
    case 'empty':
      return isEmpty(value);
    case 'non-empty':
      return !isEmpty(value);
    case 'true':
      return value === true;
  }
}

function applyPredicate(key: string, predicate: Predicate | null, expected: unknown, json: unknown): AnswerMismatch[] {
  if (!predicate) return [{ fault: `${key} has no predicate in assertions.json.` }];
  const { field, test } = predicate;
  const value = field ? valueAt(json, field) : json;
  if (value === undefined && test !== 'empty' && test !== 'non-empty') return [{ fault: `${field} is missing.` }];
  const wanted = (Boolean(expected) && !isEmpty(expected)) !== predicate.negate;
  if (predicate.test === 'judged') {
    const text = field ? `Of the field ${field} of the answer: ${predicate.rubric}` : predicate.rubric;
    return [{ criterion: { form: wanted ? 'required' : 'forbidden', text }, place: key }];
  }
  if (holds(predicate, value) === wanted) return [];
  return [{ fault: `${key} should be ${quote(expected)}, but ${field ?? 'the answer'} is ${quote(value)}.` }];
}

function differencesOf(check: CheckOf<'answer'>, answer: string, exact: boolean): AnswerMismatch[] {
  const { expected, predicates } = check;
  const readsText = Object.values(predicates).some((predicate) => predicate?.field === RAW_OUTPUT);
  const parsed = jsonIn(answer);
  if (parsed === undefined && !readsText) return [{ fault: `The answer holds no JSON: ${quote(answer)}` }];
  const json = readsText ? { [RAW_OUTPUT]: answer, ...(isObject(parsed) ? parsed : {}) } : parsed;
  const rules = { exact, prose: proseFieldsOf(check) };
  if (!isObject(expected) || isEmpty(predicates)) return compare(expected, json, '', rules);
  if (isEmpty(json)) return [{ fault: 'The answer is empty.' }];
  return Object.entries(expected).flatMap(([key, value]) =>
    Object.hasOwn(predicates, key)
      ? applyPredicate(key, predicates[key] ?? null, value, json)
      : compareField(value, valueAt(json, key), key, key, rules),
  );
}

/** Magpie's comparison. The judge is asked only if nothing else has failed. */
export function checkAnswer(check: CheckOf<'answer'>, answer: string, exact: boolean): Decision | PendingCheck {
  const differences = differencesOf(check, answer, exact);
  const faults = differences.filter((each) => 'fault' in each).map((each) => each.fault);
  if (faults.length > FAULTS_SHOWN) faults.splice(FAULTS_SHOWN, Infinity, `And ${faults.length - FAULTS_SHOWN} more.`);
  if (faults.length) return decided(false, faults.join(' '));
  const open = differences.filter((each) => 'criterion' in each);
  if (open.length === 0) return decided(true);
  if (exact) return { outcome: 'ungraded', reason: 'A predicate needs the judge, which --exact turns off.' };
  return {
    criteria: open.map((each) => each.criterion),
    settle(votesOn) {
      const decisions = open.map(({ criterion, place }) => {
        const decision = majorityOf(votesOn(criterion));
        return { ...decision, reason: `${place}: ${decision.reason ?? ''}`.trim() };
      });
      const weight = ({ outcome, votes }: Decision): number =>
        outcome === 'passed' ? (votes?.failed ?? 0) : outcome === 'errored' ? 100 : 200;
      return decisions.reduce((worst, each) => (weight(each) > weight(worst) ? each : worst));
    },
  };
}

/** Whether some answer could leave this check to the judge. */
export function mayNeedJudge(check: CheckOf<'answer'>): boolean {
  const prose = proseFieldsOf(check);
  const hasProse = (value: unknown): boolean =>
    typeof value === 'object' &&
    value !== null &&
    Object.entries(value).some(([key, inner]) => prose.has(key) || hasProse(inner));
  return hasProse(check.expected) || Object.values(check.predicates).some((each) => each?.test === 'judged');
}
