import { posix } from 'node:path';
import * as z from 'zod';
import { groupsOf } from '../../../basics/group-by.js';
import { isObject } from '../../../basics/json.js';
import { literalPattern } from '../../../basics/literal-pattern.js';
import { parseDocument } from '../../../files/read-document.js';
import { flag, listOf, text } from '../../../files/values.js';
import { workspacePath } from '../../assertions.js';
import type { Seed, Trigger } from '../../case.js';
import type { CallPattern, Check, TextMatch } from '../../check.js';
import type { Source } from '../../source.js';
import { commandOf, scriptWord, shellWord, textAt } from '../peers/files.js';
import {
  adapted,
  called,
  copilotTool,
  type Grader,
  grader,
  HAS_ANSWER,
  literalGlob,
  notCalled,
  patternOf,
  readGrader,
  rowOf,
} from '../peers/graders.js';
import { count, duration, later, readKeys, withValue, word } from '../peers/reading.js';
import { fired, skillNamed } from '../peers/skills.js';
import pythonRunner from './assertions.py?raw';

/** What a task gives its graders, and what they add to it. */
export interface Shared {
  /** Where the paths of snapshots, schemas and programs may start. */
  folders: string[];
  scripts: Seed[];
  sources: string[];
  programs: string[];
  trigger?: Trigger;
}

const CODE_SECONDS = 60;
const list = listOf(word).optional();
const anyObject = z.record(z.string(), z.unknown());

const said = (match: TextMatch, negate: boolean): Check => ({ kind: 'text', of: 'joined-messages', match, negate });
const holding = (all: string[] | undefined, ignoreCase: boolean, negate: boolean): Check[] =>
  (all ?? []).map((contains) => said({ contains, ignoreCase }, negate));
const matching = (all: string[] | undefined, at: Source, negate: boolean): Check[] =>
  (all ?? []).map((pattern) => said(patternOf(at, pattern), negate));
const anyOf = (checks: Check[]): Check[] => (checks.length > 0 ? [{ kind: 'group', rule: 'any', checks }] : []);
const fileAt = (at: Source, path: string): { kind: 'glob'; globs: string[] } => ({
  kind: 'glob',
  globs: [literalGlob(workspacePath(at, path))],
});

function toolChecks(given: { required_tools?: string[]; forbidden_tools?: string[] }): Check[] {
  return [
    ...(given.required_tools ?? []).map((name) => called(copilotTool(name))),
    ...(given.forbidden_tools ?? []).map((name) => notCalled(copilotTool(name))),
  ];
}

/** `mode` starts with `exact`, `in_order` or `any_order`. */
function ordered(names: string[], mode: string, callOf: (name: string) => CallPattern, among?: CallPattern): Check[] {
  if (mode.startsWith('any')) return groupsOf(names, String).map((same) => called(callOf(same[0]), same.length));
  return [{ kind: 'call-order', calls: names.map(callOf), mode: mode.startsWith('exact') ? 'only' : 'some', among }];
}

const fileGrader: Grader<Shared> = grader(
  z.object({ must_exist: list, must_not_exist: list, content_patterns: later }),
  (given, at) => {
    // The path may be a folder's.
    const exists = (path: string, negate: boolean): Check => {
      const { globs } = fileAt(at, path);
      return { kind: 'glob', globs: [...globs, `${globs[0]}/**`], negate };
    };
    const contents = at
      .at('content_patterns')
      .items()
      .flatMap((item) => {
        const entry = readKeys(item, z.object({ path: text, must_match: list, must_not_match: list }), [], true);
        if (!entry) return [];
        const tests = (all: string[] | undefined, negate: boolean): Check[] =>
          (all ?? []).map((pattern) => ({ ...fileAt(item, entry.path), match: patternOf(item, pattern), negate }));
        const checks = [...tests(entry.must_match, false), ...tests(entry.must_not_match, true)];
        return checks.length > 0 ? checks : exists(entry.path, false);
      });
    return [
      ...(given.must_exist ?? []).map((path) => exists(path, false)),
      ...(given.must_not_exist ?? []).map((path) => exists(path, true)),
      ...contents,
    ];
  },
);

const diffGrader: Grader<Shared> = grader(
  z.object({ expected_files: z.array(z.unknown()).min(1), context_dir: text.optional() }),
  ({ context_dir: folder }, at, { folders, sources }) =>
    at
      .at('expected_files')
      .items()
      .flatMap((item): Check[] => {
        const entry = readKeys(item, z.object({ path: text, snapshot: text.optional(), contains: list }), [], true);
        if (!entry) return [];
        const file = fileAt(item, entry.path);
        const starts = [...(folder ? folders.map((each) => posix.join(each, folder)) : []), ...folders];
        const fragments = (entry.contains ?? []).map((fragment): Check => {
          const match = { contains: fragment.replace(/^[+-]/, '').trim(), ignoreCase: false };
          return { ...file, match, negate: fragment.startsWith('-') };
        });
        const equals = entry.snapshot && textAt(item, entry.snapshot, starts, sources);
        return [{ ...file, negate: false, ...(equals !== undefined && { equals }) }, ...fragments];
      }),
  ['update_snapshots'],
);

const codeGrader: Grader<Shared> = grader(
  z.object({ assertions: listOf(text), language: z.enum(['python', 'javascript']).optional() }),
  ({ assertions, language }, _, { scripts, programs }) => {
    if (assertions.length === 0) return [];
    const known = { label: `These must be true: ${assertions.join('; ')}`, seconds: CODE_SECONDS };
    const code = JSON.stringify(assertions);
    if (language === 'javascript') return [adapted('javascript', { ...known, code }, scripts)];
    const to = '.assertions.py';
    scripts.push({ kind: 'text', content: pythonRunner, to });
    programs.push('python3');
    return [adapted('waza', { ...known, code: `python3 -I -X utf8 ${scriptWord(to)} ${shellWord(code)}` }, scripts)];
  },
);

function readToolSpec(item: Source): CallPattern {
  const schema = z.object({
    tool: text,
    command_pattern: text.optional(),
    skill_pattern: text.optional(),
    path_pattern: text.optional(),
  });
  const { tool = '', ...rest } =
    (typeof item.value === 'string' ? { tool: item.value } : readKeys(item, schema, [], true)) ?? {};
  const patterns = Object.entries(rest).map(([key, pattern]) => [
    key.replace('_pattern', ''),
    patternOf(item, String(pattern), 'i'),
  ]);
  return { ...copilotTool(patternOf(item, tool, 'i')), patterns: Object.fromEntries(patterns) };
}

const matcherSchema = z.object({
  equals: later,
  regex: text.optional(),
  contains: text.optional(),
  range: z.strictObject({ gte: z.number(), lte: z.number(), gt: z.number(), lt: z.number() }).partial().optional(),
  json_schema: anyObject.optional(),
});

function readExpectedCall(item: Source): Check[] {
  const entry = readKeys(item, z.object({ tool: text, args: anyObject.optional() }), [], true);
  if (!entry) return [];
  const patterns: Record<string, TextMatch> = {};
  const properties = Object.keys(entry.args ?? {}).map((name) => {
    const at = item.at('args', name);
    const { equals, regex, contains, range, json_schema: schema } = readKeys(at, matcherSchema, [], true) ?? {};
    if (regex) patterns[name] = patternOf(at, regex);
    else if (contains) patterns[name] = { contains, ignoreCase: false };
    const bounds = range && {
      type: 'number',
      minimum: range.gte,
      maximum: range.lte,
      exclusiveMinimum: range.gt,
      exclusiveMaximum: range.lt,
    };
    return [name, { ...schema, ...bounds, ...(equals !== undefined && { const: equals }) }] as const;
  });
  const value = { required: properties.map(([name]) => name), properties: Object.fromEntries(properties) };
  return [
    called({
      ...copilotTool(patternOf(item, entry.tool, 'i')),
      patterns,
      ...(properties[0] && { schema: { value, negate: false } }),
    }),
  ];
}

const tools = { required_tools: list, forbidden_tools: list };
const atMost = (measure: 'tokens' | 'seconds' | 'turns', max: number | undefined): Check[] =>
  max ? [{ kind: 'limit', measure, max }] : [];
const sentence: Grader<Shared> = grader(
  z.object({ prompt: text.optional(), rubric: text.optional(), mode: z.literal('independent').optional() }),
  ({ prompt, rubric }, at) => {
    const written = [prompt, rubric].filter(Boolean).join('\n\n').trim();
    if (!/\s/.test(written))
      at.error('missing-key', 'This grader has no sentence for the judge.', 'Write one under "prompt".');
    return [{ kind: 'judged', text: written, negate: false }];
  },
  ['model', 'continue_session'],
);

const GRADERS: Record<string, Grader<Shared>> = {
  text: grader(
    z.object({
      contains: list,
      not_contains: list,
      contains_cs: list,
      not_contains_cs: list,
      regex_match: list,
      regex_not_match: list,
    }),
    (given, at) => [
      ...holding(given.contains, true, false),
      ...holding(given.not_contains, true, true),
      ...holding(given.contains_cs, false, false),
      ...holding(given.not_contains_cs, false, true),
      ...matching(given.regex_match, at, false),
      ...matching(given.regex_not_match, at, true),
    ],
  ),
  regex: grader(z.object({ must_match: list, must_not_match: list }), (given, at) => [
    ...matching(given.must_match, at, false),
    ...matching(given.must_not_match, at, true),
  ]),
  keyword: grader(z.object({ must_contain: list, must_not_contain: list }), (given) => [
    ...holding(given.must_contain, true, false),
    ...holding(given.must_not_contain, true, true),
  ]),
  file: fileGrader,
  diff: diffGrader,
  code: codeGrader,
  prompt: sentence,
  llm: sentence,
  behavior: grader(
    z.object({
      ...tools,
      max_tool_calls: count.optional(),
      max_tokens: count.optional(),
      max_duration_ms: count.optional(),
    }),
    (given) => [
      ...toolChecks(given),
      ...(given.max_tool_calls ? [{ kind: 'calls', call: {}, min: 0, max: given.max_tool_calls } as const] : []),
      ...atMost('tokens', given.max_tokens),
      ...atMost('seconds', (given.max_duration_ms ?? 0) / 1000),
    ],
  ),
  tool_calls: grader(
    z.object({ ...tools, min_calls: count.optional(), max_calls: count.optional(), expect: later }),
    (given, at) => [
      ...toolChecks(given),
      ...(given.min_calls || given.max_calls
        ? [{ kind: 'calls', call: {}, min: given.min_calls ?? 0, max: given.max_calls || undefined } as const]
        : []),
      ...at.at('expect').items().flatMap(readExpectedCall),
    ],
  ),
  tool_constraint: grader(
    z.object({ expect_tools: later, reject_tools: later, max_turns: count.optional(), max_tokens: count.optional() }),
    (given, at) => [
      ...at
        .at('expect_tools')
        .items()
        .map((item) => called(readToolSpec(item))),
      ...at
        .at('reject_tools')
        .items()
        .map((item) => notCalled(readToolSpec(item))),
      ...atMost('turns', given.max_turns),
      ...atMost('tokens', given.max_tokens),
    ],
  ),
  action_sequence: grader(
    z.object({
      expected_actions: listOf(text),
      matching_mode: z.enum(['exact_match', 'in_order_match', 'any_order_match']),
    }),
    (given) => ordered(given.expected_actions, given.matching_mode, copilotTool),
  ),
  skill_invocation: grader(
    z.object({
      required_skills: list,
      forbidden_skills: list,
      mode: z.enum(['exact_match', 'in_order', 'any_order']).optional(),
    }),
    ({ required_skills: required = [], forbidden_skills: forbidden = [], mode = 'any_order' }, { context }) => {
      const skillCall = (name: string): CallPattern => ({
        name: 'skill',
        args: { name: skillNamed(context, name)?.name ?? name },
      });
      const isSet =
        mode === 'any_order' ? new Set(required).size === required.length : mode === 'in_order' && required.length < 2;
      return [
        ...[...new Set(required)].map((name) => fired(context, name)),
        ...(isSet || required.length === 0 ? [] : ordered(required, mode, skillCall, { name: 'skill' })),
        ...forbidden.map((name) => fired(context, name, true)),
      ];
    },
    ['allow_extra'],
  ),
  json_schema: grader(
    z.object({ schema: anyObject.optional(), schema_file: text.optional() }),
    (given, at, { folders, sources }) => {
      const file = given.schema_file;
      const schema = given.schema ?? (file && parseDocument(file, textAt(at, file, folders, sources)).value);
      if (isObject(schema)) return [{ kind: 'json-schema', schema, negate: false }];
      at.error('missing-key', 'This grader has no schema.', 'Add "schema" or "schema_file".');
      return [];
    },
  ),
  program: grader(
    z.object({ command: text, args: list, timeout: duration.optional() }),
    ({ command, args = [], timeout = 30 }, at, { folders, scripts }) => {
      const code = commandOf(at, [command, ...args], folders, scripts);
      return [
        adapted(
          'waza',
          { label: `The program ${[command, ...args].join(' ')} must pass`, code, seconds: timeout },
          scripts,
        ),
      ];
    },
  ),
  trigger: grader(
    z.object({ mode: z.enum(['positive', 'negative']) }),
    ({ mode }, _, shared) => {
      shared.trigger = { expect: mode === 'positive' ? 'fire' : 'quiet' };
      return [];
    },
    ['skill_path', 'threshold'],
  ),
};

const graderSchema = z.object({ type: text, config: anyObject.optional(), assertions: later, rubric: later });

export function readGraders(graders: Source, shared: Shared): Check[] {
  return graders.items().flatMap((item) =>
    readGrader(item, String(item.at('name').value ?? item.at('type').value), (source) => {
      const entry = readKeys(source, graderSchema, ['name', 'weight', 'model'], true);
      if (!entry) return [];
      // A task's grader may have these two beside its `config`.
      const { type: _, config, ...beside } = entry;
      return rowOf(GRADERS, source.at('type'))(withValue(source.at('config'), { ...beside, ...config }), shared);
    }),
  );
}

function namedCalls(entries: Source): Check[][] {
  return entries.items().map((item) => {
    const written =
      typeof item.value === 'string' ? item.value : readKeys(item, z.object({ pattern: text }), [], true)?.pattern;
    const match = patternOf(item, written ?? '');
    return [called(copilotTool(match)), called({ spelling: 'copilot', input: match })];
  });
}

function readOutcome(item: Source): Check[] {
  if (item.at('type').value !== 'tool_called')
    return readKeys(item, z.object({ type: z.literal('task_completed') })) ? [HAS_ANSWER] : [];
  const name = readKeys(item, z.object({ tool_name: text }), ['type'])?.tool_name;
  // A server's name comes before its tool's.
  return name ? [called(copilotTool({ pattern: `(?:^|-)${literalPattern(name)}$`, flags: '' }))] : [];
}

/** waza itself holds a trial to none of these. */
const LIMITS = ['max_tool_calls', 'max_iterations', 'max_tokens', 'max_response_time_ms', 'max_duration_ms'];

const EXPECTED: Record<string, Grader<Shared>> = {
  output_contains: (at) => holding(at.items().map(textOf), true, false),
  output_not_contains: (at) => holding(at.items().map(textOf), true, true),
  output_excludes: (at) => holding(at.items().map(textOf), true, true),
  output_contains_any: (at) => anyOf(holding(at.items().map(textOf), true, false)),
  behavior: grader(z.object(tools), toolChecks, LIMITS),
  outcomes: (at) => at.items().flatMap(readOutcome),
  tool_calls: grader(z.object({ required: later, forbidden: later }), (_, at) => [
    ...namedCalls(at.at('required')).flatMap(anyOf),
    ...namedCalls(at.at('forbidden'))
      .flat()
      .map((check) => ({ ...check, min: 0, max: 0 })),
  ]),
};

function textOf(item: Source): string {
  const { data } = word.safeParse(item.value);
  if (data === undefined)
    item.error('invalid-value', `${JSON.stringify(item.value)} is not text.`, 'Put it in quotes.');
  return data ?? '';
}

const expectedSchema = z.object({
  ...Object.fromEntries(Object.keys(EXPECTED).map((key) => [key, later])),
  should_trigger: flag.optional(),
  skill_activated: flag.optional(),
});

/** A task's `expected`. */
export function readExpected(expected: Source, shared: Shared): Check[] {
  if (!expected.value) return [];
  const unread = readGrader(expected, 'expected', (source) => {
    const entry = readKeys(source, expectedSchema, [], true);
    const should = entry?.should_trigger ?? entry?.skill_activated;
    if (should !== undefined) shared.trigger = { expect: should ? 'fire' : 'quiet' };
    return [];
  });
  const checks = Object.entries(EXPECTED).flatMap(([key, read]) =>
    readGrader(expected.at(key), key, (source) => read(source, shared)),
  );
  return [...checks, ...unread];
}
