// Files that have a suite's shape and are none. A name is only ever half of the proof.
import { posix } from 'node:path';
import { isObject } from '../../basics/json.js';
import { nearest } from '../../basics/suggest.js';
import type { Document } from '../../files/document.js';
import { ASSERTION_KEYS, PROMPT_KEYS } from '../dialects/standard-schema.js';

const TEMPLATE_NAME = /(?:^[_.]?|\.)template\.\w+$|\.(?:example|sample)\.\w+$/i;
const PLACEHOLDER = /\b(?:TODO|FIXME|REPLACE|CHANGE_?ME)\b|(?:["']|: +)(?:<[^<>\n]+>|\{\{[^{}\n]+\}\})(?:["']|$)/m;
const RESULTS_NAME = /(?:^|[._-])(?:results?|grading|benchmark|timing|metadata|feedback|report)\.\w+$/i;
const OUTCOME = /^(?:pass|passed|(?:trigger|pass)_rate|triggered|did_trigger|with(?:out)?_skill|verdict|actual\w*)$/;
const OUTCOME_IN_TEXT = /\b(?:pass|passed|(?:trigger|pass)_rate|triggered|with_skill)["']?:/;
const ASKING = [...PROMPT_KEYS, ...ASSERTION_KEYS, 'turns', 'persona', 'should_trigger', 'should_not_trigger'];

/** Whether an entry holds what a run made of it. */
export function isSavedRun(entry: unknown): boolean {
  return (
    isObject(entry) &&
    Object.entries(entry).some(
      ([key, value]) => OUTCOME.test(key) || (/^(?:response|score|correct)$/.test(key) && !isObject(value)),
    )
  );
}

/** A template that is still to be filled in, or what some run wrote. `value` is absent where the text does not parse. */
export function isLookalike({ path, text, value }: Pick<Document, 'path' | 'text'> & { value?: unknown }): boolean {
  const isTemplate = TEMPLATE_NAME.test(posix.basename(path));
  if (!isTemplate && !RESULTS_NAME.test(posix.basename(path)) && !path.includes('-workspace/')) return false;
  if (isTemplate && PLACEHOLDER.test(text)) return true;
  if (value === undefined) return OUTCOME_IN_TEXT.test(text);
  const entries = (isObject(value) ? [value, ...Object.values(value)] : [value]).flat().filter(isObject);
  const checks = entries.flatMap((entry) => ASSERTION_KEYS.flatMap((key) => entry[key])).filter(isObject);
  const keys = [...new Set(entries.flatMap(Object.keys))];
  const hasOutcome = keys.some((key) => OUTCOME.test(key)) || checks.some((check) => 'passed' in check);
  if (!isTemplate && !RESULTS_NAME.test(posix.basename(path))) return hasOutcome;
  return hasOutcome || !keys.some((key) => nearest(key, ASKING));
}
