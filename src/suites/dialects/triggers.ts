import { isObject } from '../../basics/json.js';
import { nearest } from '../../basics/suggest.js';
import type { Document } from '../../files/document.js';
import type { Dialect, ReadContext, SuiteContent } from '../dialect.js';
import { Source } from '../source.js';
import { OWN_FILE_NAME } from '../spelling/entries.js';
import { entriesIn, isCaseWith, readCaseList } from './case-list.js';
import { ASSERTION_KEYS } from './standard-schema.js';

const BEHAVIOR_KEYS = [...ASSERTION_KEYS, 'expected_output', 'expected_behavior', 'ground_truth', 'turns', 'persona'];
const TRIALS = 3;
const RULE = { kind: 'trigger-rate', rate: 0.5 } as const;

/** Prompts on which the skill should or should not fire, as skill-creator and its followers write them. */
export const triggers: Dialect = {
  name: 'triggers',
  recognises: (document) => hasTwoLists(document) || hasFlaggedPrompts(document),
  read: readTriggers,
};

function hasTwoLists({ value }: Document): boolean {
  return isObject(value) && [value.should_trigger, value.should_not_trigger].some(Array.isArray);
}

function hasFlaggedPrompts(document: Document): boolean {
  const entries = entriesIn(document);
  // Our own format with only routing cases has this shape too, and must not change when it gains a check.
  if (OWN_FILE_NAME.test(document.path) && !entries.some((entry) => 'query' in entry)) return false;
  if (entries.some((entry) => BEHAVIOR_KEYS.some((key) => key in entry))) return false;
  return entries.some((entry) => {
    const flagKey = Object.keys(entry).find((key) => nearest(key, ['should_trigger']));
    return flagKey !== undefined && (isCaseWith(entry, [flagKey]) || /trigger|queries/i.test(document.path));
  });
}

export function readTriggers(document: Document, context: ReadContext): SuiteContent {
  const { cases } = readCaseList(new Source(document, context));
  const hasGoodCase = cases.some(({ trigger }) => trigger);
  return {
    cases: cases.map((each) => {
      if (each.checks.length > 0) return each;
      if (each.trigger) return { ...each, trials: each.trials ?? TRIALS, rule: each.rule ?? RULE };
      const message = 'This case has no "should_trigger".';
      const place = { file: document.path, line: each.line, ...(hasGoodCase && { caseId: each.id }) };
      const problem = { level: 'error', code: 'missing-key', message, remedy: 'Add true or false.', ...place } as const;
      if (!each.fault || !hasGoodCase) context.report(problem);
      // It is errored among the routing cases, where it was meant to run.
      return { ...each, trigger: { expect: 'fire' }, fault: each.fault ?? message };
    }),
  };
}
