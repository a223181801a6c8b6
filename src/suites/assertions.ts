import * as z from 'zod';
import { isObject } from '../basics/json.js';
import { cleanPath, leaves } from '../files/location.js';
import { flag, listOf, numeric, text } from '../files/values.js';
import type { CallPattern, Check, TextMatch } from './check.js';
import { foreignSchema, foreignSentence, translate } from './foreign-assertion.js';
import { readPattern } from './pattern.js';
import type { Source } from './source.js';

const limit = numeric(z.number().positive());
const count = numeric(z.int().min(0));
const fields = z.record(z.string(), z.unknown());

/** A check in our own format. */
export const checkSchema = z
  .object({
    text: text.describe('A sentence for the judge. Beside a mechanical key it is only a label.'),
    contains: text.describe('Text that the answer must hold.'),
    matches: text.describe('A regular expression that the answer must match.'),
    ignore_case: flag.describe('Makes `contains` and `matches` ignore case.'),
    in: z
      .enum(['output', 'logs', 'messages', 'diff'])
      .describe("Where to search: all that the agent said and did, each of its messages, or the workspace's diff."),
    occurrences: count.describe('How many times `contains` or `matches` must be found.'),
    file: text.describe('A workspace file that must exist. `contains`, `matches` and `json` then apply to it.'),
    glob: text.describe('A glob that some workspace file must fit. `contains` and `matches` then apply to it.'),
    created: flag.describe('Makes `glob` see only the files that the agent made.'),
    json_schema: fields.describe("A JSON Schema that the answer's JSON must fit."),
    json: fields.describe("Values that the answer's JSON must have, by dotted path."),
    tool: text.describe('A tool that must be called.'),
    args: fields.describe('Arguments that the call of `tool` must include.'),
    tool_matches: text.describe("A regular expression for the tool's name, in place of `tool`."),
    args_match: z.record(z.string(), text).describe('Regular expressions for arguments, by their dotted paths.'),
    result_matches: text.describe("A regular expression for the call's result."),
    min_calls: count.describe('The fewest such calls. By default 1, or 0 beside `max_calls`.'),
    max_calls: count.describe('The most such calls. With no tool named, the most calls of all tools.'),
    skill_fired: text.describe('A skill that must fire during the trial.'),
    tool_order: listOf(text).describe('Tools that must be called in this order.'),
    command: text.describe('A shell command that must succeed in the workspace.'),
    exit_code: count.describe('The status that `command` must exit with, in place of 0.'),
    stdout_contains: text.describe('Text that `command` must print.'),
    stdout_matches: text.describe('A regular expression that the output of `command` must match.'),
    min_score: numeric(z.number().gt(1).max(5)).describe(
      'Has the judge score `text` from 1 to 5. The lowest that passes.',
    ),
    weighted: z
      .object({
        threshold: numeric(z.number().gt(0).max(1)).describe('The lowest weighted mean that passes, up to 1.'),
        checks: z.array(z.unknown()).min(1).describe('Checks, each with an optional `weight`. The default is 1.'),
      })
      .describe('Checks that pass together if their weighted mean reaches a threshold.'),
    max_turns: limit.describe('The most requests that the agent may make to its model.'),
    max_tokens: limit.describe('The most tokens that a trial may use.'),
    max_cost: limit.describe('The most dollars that a trial may cost.'),
    max_seconds: limit.describe('The most seconds that a trial may take.'),
    manual: text.describe('Something that only a person can decide.'),
    custom: text.describe('The name of a check that the `checks` module exports, or that is passed to `evaluate`.'),
    options: z.unknown().describe('Passed to the `custom` check.'),
    not: flag.describe('Turns "must" into "must not".'),
  })
  .partial();

const assertionSchema = checkSchema.extend(foreignSchema.shape);
type Assertion = z.output<typeof checkSchema>;

export const CHECK_NOTES = ['id', 'trap', 'weight', 'note', 'notes', 'comment', 'category', 'severity'];
const COMPANIONS = {
  args: ['tool', 'tool_matches'],
  options: ['custom'],
  in: ['contains', 'matches'],
  ignore_case: ['contains', 'matches'],
};

/** Other tools use these keys too. Without its companion, one is not ours, and is as any unknown key. */
const SHARED_KEYS = {
  occurrences: ['contains', 'matches'],
  created: ['glob'],
  args_match: ['tool', 'tool_matches'],
  result_matches: ['tool', 'tool_matches'],
  exit_code: ['command'],
  stdout_contains: ['command'],
  stdout_matches: ['command'],
};
const weightSchema = z.object({ weight: limit.optional() });

function schemaFor({ value }: Source): typeof assertionSchema {
  if (!isObject(value)) return assertionSchema;
  const strays = Object.entries(SHARED_KEYS).flatMap(([key, needs]) =>
    key in value && !needs.some((need) => need in value) ? key : [],
  );
  if ('min_score' in value && !checkSchema.shape.min_score.safeParse(value.min_score).success) strays.push('min_score');
  if (strays.length === 0) return assertionSchema;
  const kept = Object.entries(assertionSchema.shape).filter(([key]) => !strays.includes(key));
  return z.object(Object.fromEntries(kept) as typeof assertionSchema.shape);
}

/** Reads a list of sentences and check objects. With `negate`, each says what must not happen. */
export function readAssertions(list: Source, negate = false): Check[] {
  return list.items().flatMap((item) => {
    const sentence = sentenceOf(item.value);
    if (sentence === '') item.warn('empty-check', 'This check is blank.', 'Write it, or remove it.');
    if (sentence !== undefined) return sentence ? [{ kind: 'judged', text: sentence, negate }] : [];
    const written = item.read(schemaFor(item), CHECK_NOTES);
    return written ? readAssertion(item, inOwnKeys(item, written), negate) : [];
  });
}

function sentenceOf(value: unknown): string | undefined {
  if (typeof value === 'string') return value.trim();
  // YAML reads `- Names the cause: a race` as an object with one key.
  const [only, ...others] = isObject(value) ? Object.entries(value) : [];
  if (!only || others.length > 0 || !/^\p{Lu}|\s/u.test(only[0]) || typeof only[1] === 'object') return undefined;
  return `${only[0]}: ${only[1]}`;
}

function inOwnKeys(item: Source, written: z.output<typeof assertionSchema>): Assertion {
  const own = { ...written, text: written.text ?? foreignSentence(written) };
  if (written.type === undefined) return own;
  const translated = translate(written);
  if (translated) return { ...own, ...translated, not: translated.not || own.not };
  // Beside another tool's `type`, `file` says where to look, and the file's being there proves nothing.
  const { file, ...rest } = own;
  if (['contains', 'matches', 'json', 'json_schema', 'tool', 'command'].some((key) => key in own)) return own;
  if (own.text) return { ...rest, text: file ? `${own.text} (in ${file})` : own.text };
  item.warn(
    'unknown-check',
    `The type "${written.type}" is not known, so the judge decides this check.`,
    'Add a "text".',
  );
  return { text: `This requirement is met: ${JSON.stringify(item.value)}` };
}

function readAssertion(item: Source, assertion: Assertion, inverted: boolean): Check[] {
  const negate = inverted !== (assertion.not ?? false);
  for (const [key, needs] of Object.entries(COMPANIONS)) {
    if (!(key in assertion) || needs.some((need) => need in assertion)) continue;
    item.at(key).error('invalid-check', `"${key}" does nothing by itself.`, `Add "${needs.join('" or "')}".`);
  }
  const [place, other] = (['in', 'file', 'glob'] as const).filter((key) => assertion[key]);
  if (other) item.error('invalid-check', `"${place}" and "${other}" each name a place.`, 'Remove one.');
  if (assertion.glob && (assertion.json || assertion.json_schema)) {
    item.error('invalid-check', 'A test of JSON needs one file.', 'Give "file" in place of "glob".');
  }
  const fixed = unnegatableChecks(item, assertion);
  if (negate && fixed.length > 0) {
    item.error(
      'invalid-check',
      'A limit, a score, a manual check or a custom check cannot be negated.',
      'Remove "not".',
    );
  }
  const checks = [...contentChecks(item, assertion, negate), ...actionChecks(item, assertion, negate), ...fixed];
  if (checks.length > 0 || assertion.matches) return checks;
  if (assertion.text) return [{ kind: 'judged', text: assertion.text.trim(), negate }];
  item.error(
    'invalid-check',
    'This check says nothing to test.',
    'Give it a sentence in "text", or a key such as "contains".',
  );
  return [];
}

function contentChecks(item: Source, assertion: Assertion, negate: boolean): Check[] {
  const { contains, matches, json, ignore_case: ignoreCase = false } = assertion;
  const path = assertion.file === undefined ? undefined : workspacePath(item, assertion.file);
  const tests: TextMatch[] = [
    ...(contains ? [{ contains, ignoreCase }] : []),
    ...(matches ? patternAt(item, matches, ignoreCase ? 'i' : '') : []),
  ];
  const { glob, created, occurrences: times, json_schema: schema, in: where = 'output' } = assertion;
  const files = glob && { kind: 'glob' as const, globs: [workspacePath(item, glob)], ...(created && { created }) };
  const checks = tests.map((match): Check => {
    const test = { match, negate, ...(times !== undefined && { times }) };
    if (files) return { ...files, ...test };
    if (path) return { kind: 'file', path, ...test };
    return where === 'output' || where === 'logs' ? { kind: where, ...test } : { kind: 'text', of: where, ...test };
  });
  if (json) checks.push({ kind: 'json', ...(path && { file: path }), fields: json, negate });
  if (schema) checks.push({ kind: 'json-schema', ...(path && { file: path }), schema, negate });
  if (checks.length > 0) return checks;
  return files ? [{ ...files, negate }] : path ? [{ kind: 'file', path, negate }] : [];
}

function callChecks(item: Source, assertion: Assertion, negate: boolean): Check[] {
  const { tool, args, tool_matches: pattern, args_match: written, result_matches: result } = assertion;
  const { min_calls: min, max_calls: max } = assertion;
  if ([pattern, written, result, min, max].every((each) => each === undefined)) {
    return tool ? [{ kind: 'tool', name: tool, ...(args && { args }), negate }] : [];
  }
  if (tool && pattern) item.error('invalid-check', '"tool" and "tool_matches" each name the tool.', 'Remove one.');
  if (max !== undefined && max < (min ?? 0))
    item.error('invalid-check', '"min_calls" is over "max_calls".', 'Swap them.');
  const patterns = Object.entries(written ?? {}).flatMap(([path, each]) =>
    patternAt(item, each, '').map((match) => [path, match]),
  );
  const call: CallPattern = {
    name: pattern ? patternAt(item, pattern, '')[0] : tool,
    args,
    patterns: Object.fromEntries(patterns),
    result: result ? patternAt(item, result, '')[0] : undefined,
  };
  return [{ kind: 'calls', call, min: min ?? (max === undefined ? 1 : 0), max, negate }];
}

function actionChecks(item: Source, assertion: Assertion, negate: boolean): Check[] {
  const { tool_order: names, skill_fired: skill, command, exit_code: exit } = assertion;
  const { stdout_contains: contains, stdout_matches: pattern } = assertion;
  const checks = callChecks(item, assertion, negate);
  if (names) checks.push({ kind: 'tool-order', names, negate });
  if (skill) checks.push({ kind: 'fired', name: skill, negate });
  const matches = [
    ...(contains ? [{ contains, ignoreCase: false }] : []),
    ...(pattern ? patternAt(item, pattern, '') : []),
  ];
  const printed = matches.length > 0 && { stdout: matches.map((match) => ({ match, negate: false })) };
  if (command) checks.push({ kind: 'command', run: command, negate, ...(exit && { exit }), ...printed });
  return checks;
}

/** An item with several keys is one member, which passes if all of them do. */
function weightedCheck(list: Source, threshold: number): Check {
  const members = list.items().flatMap((item) => {
    const [first, ...others] = readAssertions(item);
    const { weight = 1 } = (isObject(item.value) && item.read(weightSchema, Object.keys(item.value))) || {};
    const check: Check | undefined =
      first && others[0] ? { kind: 'group', rule: 'all', checks: [first, ...others] } : first;
    return check ? { check, weight } : [];
  });
  const rule = { threshold, weights: members.map(({ weight }) => weight) };
  return { kind: 'group', rule, checks: members.map(({ check }) => check) };
}

function unnegatableChecks(item: Source, assertion: Assertion): Check[] {
  const checks = (['tokens', 'cost', 'seconds', 'turns'] as const).flatMap((measure): Check[] => {
    const max = assertion[`max_${measure}`];
    return max === undefined ? [] : [{ kind: 'limit', measure, max }];
  });
  const { text: sentence, min_score: min, weighted } = assertion;
  if (sentence && min) checks.push({ kind: 'scale', text: sentence.trim(), min });
  if (weighted) checks.push(weightedCheck(item.at('weighted', 'checks'), weighted.threshold));
  if (assertion.manual) checks.push({ kind: 'manual', text: assertion.manual });
  if (assertion.custom) checks.push({ kind: 'custom', name: assertion.custom, options: assertion.options });
  return checks;
}

/** The pattern, or nothing and an error. */
export function patternAt(source: Source, written: string, flags: string): TextMatch[] {
  const match = readPattern(written, flags);
  if (!('fault' in match)) return [match];
  source.error('invalid-pattern', `${match.fault}.`, 'Patterns are JavaScript regular expressions.');
  return [];
}

export function workspacePath(source: Source, written: string): string {
  const path = cleanPath(written).replace(/^\//, '');
  if (leaves(path))
    source.error('outside-workspace', `${written} lies outside the workspace.`, 'Use a path inside it.');
  return path;
}

/** The lists of checks that AMD's format names, which every relative of the standard may use too. */
export const checkListsSchema = z.object({
  expected_behavior: z.unknown().optional(),
  unexpected_behavior: z.unknown().optional(),
  logs_contain: listOf(text).optional(),
  files_exist: listOf(text).optional(),
});

export function readCheckLists(source: Source, lists: z.output<typeof checkListsSchema>): Check[] {
  return [
    ...(lists.files_exist ?? []).map(
      (path): Check => ({ kind: 'file', path: workspacePath(source.at('files_exist'), path), negate: false }),
    ),
    ...(lists.logs_contain ?? []).map(
      (contains): Check => ({ kind: 'logs', match: { contains, ignoreCase: true }, negate: false }),
    ),
    ...readAssertions(source.at('expected_behavior')),
    ...readAssertions(source.at('unexpected_behavior'), true),
  ];
}
