import * as z from 'zod';
import { isObject } from '../../basics/json.js';
import { caseId, flag, text } from '../../files/values.js';
import { checkListsSchema, readCheckLists } from '../assertions.js';
import type { Case } from '../case.js';
import { idOf } from '../case-id.js';
import type { Dialect } from '../dialect.js';
import { SHARED_NEGATIVES } from '../discovery/link.js';
import { readStaging, startingFolders } from '../seeds.js';
import { Source } from '../source.js';
import { expectationsIn } from '../spelling/entries.js';
import { reportUnread, unreadChecks, unreadKeys } from '../unread-checks.js';
import { withPrerequisites } from './skillscope.js';

const fileSchema = z.object({ evaluations: z.unknown() });
const caseSchema = checkListsSchema.extend({
  id: caseId.optional(),
  prompt: text,
  skill_should_trigger: flag,
  workspace: text.optional(),
});

/** `{evaluations: […]}`, in a skill or as the shared `eval/negatives.json`. */
export const amd: Dialect = {
  name: 'amd',
  recognises({ value }, keys) {
    if (!isObject(value) || !('evaluations' in value)) return false;
    const entries = [value.evaluations].flat().filter(isObject);
    const isOwn = (key: string): boolean => Object.hasOwn(caseSchema.shape, key);
    // Hand-written files use this name for their list too.
    const hasOtherChecks = (entry: object): boolean =>
      expectationsIn(Object.fromEntries(Object.entries(entry).filter(([key]) => !isOwn(key))), keys).length > 0;
    return entries.some((entry) => 'skill_should_trigger' in entry) || !entries.some(hasOtherChecks);
  },
  read(document, context) {
    const file = new Source(document, context);
    file.read(fileSchema, ['comment', 'skillscope_version']);
    return { cases: withPrerequisites(file, file.at('evaluations').cases().flatMap(readCase)) };
  },
};

function readCase(source: Source): Case[] {
  const entry = source.read(caseSchema, ['note']);
  if (!entry) return [];
  const prompt = entry.prompt.trim();
  const checks = readCheckLists(source, entry);
  if (entry.skill_should_trigger && !source.context.skill && SHARED_NEGATIVES.test(source.document.path)) {
    const message = 'The shared negatives belong to no skill, so none can fire.';
    source.at('skill_should_trigger').error('invalid-value', message, "Move the case into its skill's evals.");
    return [];
  }
  if (!entry.skill_should_trigger && checks.length > 0) {
    const message = 'This case has checks, though no skill should fire in it.';
    source.warn('checks-on-negative', message, 'They are run all the same. Remove them if that is not meant.');
  }
  const unread = reportUnread(unreadKeys(source, caseSchema.shape), caseSchema.shape, false) ?? unreadChecks(source);
  return [
    {
      id: idOf(entry.id, prompt),
      line: source.line,
      prompt,
      trigger: { expect: entry.skill_should_trigger ? 'fire' : 'none' },
      checks,
      ...(unread && { fault: unread }),
      ...readStaging(source.at('workspace'), undefined, startingFolders(source, ['skill', 'suite', 'root'])),
      tags: [],
      raw: { ...(source.value as object), ...entry },
    },
  ];
}
