import * as z from 'zod';
import { isObject } from '../../basics/json.js';
import { nearest } from '../../basics/suggest.js';
import type { Document } from '../../files/document.js';
import { listOf, text } from '../../files/values.js';
import type { Case } from '../case.js';
import { idOf } from '../case-id.js';
import type { Dialect } from '../dialect.js';
import { Source } from '../source.js';
import { entriesIn, isCaseWith, readCaseList } from './case-list.js';
import { OWN_FILE_NAME } from './standard.js';
import { ASSERTION_KEYS, FILE_NOTES } from './standard-schema.js';

const BEHAVIOR_KEYS = [...ASSERTION_KEYS, 'expected_output', 'expected_behavior', 'ground_truth', 'turns', 'persona'];
const TRIALS = 3;
const RULE = { kind: 'trigger-rate', rate: 0.5 } as const;

const twoListsSchema = z.object({ should_trigger: listOf(text), should_not_trigger: listOf(text) }).partial();

/** Prompts on which the skill should or should not fire, as skill-creator and its followers write them. */
export const triggers: Dialect = {
  name: 'triggers',
  recognises: (document) => hasTwoLists(document) || hasFlaggedPrompts(document),
  read(document, context) {
    const file = new Source(document, context);
    const cases = hasTwoLists(document) ? readTwoLists(file) : readFlagged(file);
    return { cases: cases.map((each) => ({ ...each, trials: each.trials ?? TRIALS, rule: each.rule ?? RULE })) };
  },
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

function readFlagged(file: Source): Case[] {
  const { cases } = readCaseList(file);
  for (const { line } of cases.filter((each) => !each.trigger)) {
    const message = 'This case has no "should_trigger".';
    const remedy = 'Add true or false.';
    file.context.report({ level: 'error', code: 'missing-key', message, remedy, file: file.document.path, line });
  }
  return cases;
}

function readTwoLists(file: Source): Case[] {
  const lists = file.read(twoListsSchema, [...FILE_NOTES, 'skill_name', 'purpose']) ?? {};
  const negative = file.context.skill ? 'quiet' : 'none';
  return (['should_trigger', 'should_not_trigger'] as const).flatMap((key) =>
    (lists[key] ?? []).map((prompt, index) => ({
      id: idOf(undefined, prompt.trim()),
      line: file.at(key, index).line,
      prompt: prompt.trim(),
      trigger: { expect: key === 'should_trigger' ? 'fire' : negative },
      checks: [],
      overlays: [],
      fixtures: [],
      tags: [],
    })),
  );
}
