import * as z from 'zod';
import { isObject } from '../basics/json.js';
import { cleanPath, leaves } from '../files/location.js';
import { flag, listOf, numeric, text } from '../files/values.js';
import type { Check, TextMatch } from './check.js';
import { foreignSchema, foreignSentence, translate } from './foreign-assertion.js';
import { readPattern } from './pattern.js';
import type { Source } from './source.js';

const limit = numeric(z.number().positive());
const fields = z.record(z.string(), z.unknown());

/** A check in our own format. */
export const checkSchema = z
  .object({
    text: text.describe('A sentence for the judge. Beside a mechanical key it is only a label.'),
    contains: text.describe('Text that the answer must hold.'),
    matches: text.describe('A regular expression that the answer must match.'),
    ignore_case: flag.describe('Makes `contains` and `matches` ignore case.'),
    in: z.enum(['output', 'logs']).describe('`logs` searches all that the agent said and did.'),
    file: text.describe('A workspace file that must exist. `contains`, `matches` and `json` then apply to it.'),
    json: fields.describe("Values that the answer's JSON must have, by dotted path."),
    tool: text.describe('A tool that must be called.'),
    args: fields.describe('Arguments that the call of `tool` must include.'),
    tool_order: listOf(text).describe('Tools that must be called in this order.'),
    command: text.describe('A shell command that must succeed in the workspace.'),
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
  args: ['tool'],
  options: ['custom'],
  in: ['contains', 'matches'],
  ignore_case: ['contains', 'matches'],
};

/** Reads a list of sentences and check objects. With `negate`, each says what must not happen. */
export function readAssertions(list: Source, negate = false): Check[] {
  return list.items().flatMap((item) => {
    const sentence = sentenceOf(item.value);
    if (sentence === '') item.warn('empty-check', 'This check is blank.', 'Write it, or remove it.');
    if (sentence !== undefined) return sentence ? [{ kind: 'judged', text: sentence, negate }] : [];
    const written = item.read(assertionSchema, CHECK_NOTES);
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
  if (['contains', 'matches', 'json', 'tool', 'command'].some((key) => key in own)) return own;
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
  if (assertion.in && assertion.file) item.error('invalid-check', '"in" and "file" each name a place.', 'Remove one.');
  const fixed = unnegatableChecks(assertion);
  if (negate && fixed.length > 0) {
    item.error('invalid-check', 'A limit, a manual check or a custom check cannot be negated.', 'Remove "not".');
  }
  const checks = [...contentChecks(item, assertion, negate), ...actionChecks(assertion, negate), ...fixed];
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
  const checks = tests.map(
    (match): Check =>
      path ? { kind: 'file', path, match, negate } : { kind: assertion.in ?? 'output', match, negate },
  );
  if (json) checks.push({ kind: 'json', ...(path && { file: path }), fields: json, negate });
  return path && checks.length === 0 ? [{ kind: 'file', path, negate }] : checks;
}

function actionChecks({ tool, args, tool_order: names, command }: Assertion, negate: boolean): Check[] {
  const checks: Check[] = [];
  if (tool) checks.push({ kind: 'tool', name: tool, ...(args && { args }), negate });
  if (names) checks.push({ kind: 'tool-order', names, negate });
  if (command) checks.push({ kind: 'command', run: command, negate });
  return checks;
}

function unnegatableChecks(assertion: Assertion): Check[] {
  const checks = (['tokens', 'cost', 'seconds'] as const).flatMap((measure): Check[] => {
    const max = assertion[`max_${measure}`];
    return max === undefined ? [] : [{ kind: 'limit', measure, max }];
  });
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

function workspacePath(source: Source, written: string): string {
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
