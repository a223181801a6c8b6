import * as z from 'zod';
import { flag, listOf, numeric, text } from '../../../files/values.js';
import { workspacePath } from '../../assertions.js';
import type { Seed } from '../../case.js';
import { type CallPattern, type Check, singleChecks, type TextMatch, type TextTest, type Within } from '../../check.js';
import type { Source } from '../../source.js';
import { shellWord } from '../peers/files.js';
import {
  adapted,
  asOne,
  called,
  copilotTool,
  type Grader,
  grader,
  HAS_ANSWER,
  notCalled,
  patternOf,
  readGrader,
  rowOf,
  rubricOf,
} from '../peers/graders.js';
import { count, duration, later, readKeys, refuseKey, variables, word } from '../peers/reading.js';
import { fired } from '../peers/skills.js';

/** What a stimulus gives its graders. */
export interface Shared {
  rubric: string[];
  turns: number;
  /** Whether it has files that only its graders may see. They lie among `scripts`, in `GRADING_FOLDER`. */
  hasGradingFiles: boolean;
  scripts: Seed[];
}

export const GRADING_FOLDER = '.grading';
const GENERAL_RUBRIC = ['The task is done, and done right.', 'The answer is clear and well organised.'];
const JUDGE_NOTES = ['model', 'models', 'provider', 'reasoning_effort', 'evidence', 'output_delivery', 'timeout'];

const negatable = z.object({ negate: flag.optional() });
const substring = negatable.extend({
  substring: word.optional(),
  value: word.optional(),
  case_sensitive: flag.optional(),
});
const pattern = negatable.extend({ pattern: text });
const inFiles = negatable.extend({ path: text });
const processKeys = {
  args: z.array(word).optional(),
  sub_path: text.optional(),
  env: variables.optional(),
  timeout: duration.optional(),
};
const printed = listOf(text).optional();

const entrySchema = z.object({
  name: text,
  command: text.optional(),
  path: text.optional(),
  args: z.record(z.string(), word).optional(),
  pattern: text.optional(),
  result: text.optional(),
  min_count: count.optional(),
  final: flag.optional(),
});

function containing(given: z.output<typeof substring>, source: Source): TextMatch {
  const contains = given.value ?? given.substring;
  if (!contains) source.error('missing-key', 'This grader has no text to look for.', 'Add "substring".');
  return { contains: contains ?? '', ignoreCase: !given.case_sensitive };
}

function readEntry(item: Source): { call: CallPattern; min?: number; isLast?: boolean } {
  const entry = typeof item.value === 'string' ? { name: item.value } : readKeys(item, entrySchema, [], true);
  const {
    name = '',
    command,
    path,
    args,
    pattern: input,
    result,
    min_count: min,
    final,
  }: Partial<z.output<typeof entrySchema>> = entry ?? {};
  const written = Object.entries({ ...args, ...(command && { command }), ...(path && { path }) });
  const call: CallPattern = {
    ...copilotTool(patternOf(item, name)),
    ...(written.length > 0 && {
      patterns: Object.fromEntries(written.map(([key, each]) => [key, patternOf(item, each)])),
    }),
    ...(input && { input: patternOf(item, input) }),
    ...(result && { result: patternOf(item, result) }),
  };
  return { call, min, isLast: final };
}

function callChecks(source: Source): Check[] {
  const [required, disallowed, sequence] = ['required', 'disallowed', 'sequence'].map((key) =>
    source.at(key).items().map(readEntry),
  );
  const calls = sequence?.map(({ call }) => call) ?? [];
  return [
    ...(required ?? []).map(
      ({ call, min, isLast }): Check => ({ ...called(call, min), ...(isLast && { last: true }) }),
    ),
    ...(disallowed ?? []).map(({ call }) => notCalled(call)),
    ...(calls.length > 0 ? [{ kind: 'call-order', calls, mode: 'some' } as const] : []),
  ];
}

/** The lines of `sh` that come before a grader's command. */
function prelude(
  { sub_path: folder, env = {} }: { sub_path?: string; env?: Record<string, string> },
  source: Source,
  shared: Shared,
): string {
  return [
    ...(shared.hasGradingFiles ? [`cp -Rf "$SKILL_EVALS_FILES/${GRADING_FOLDER}/." . || exit 126`] : []),
    ...(folder ? [`cd ./${shellWord(workspacePath(source, folder))} || exit 126`] : []),
    ...Object.entries(env).map(([name, value]) => `export ${name}=${shellWord(value)}`),
  ]
    .map((line) => `${line}\n`)
    .join('');
}

const runCommand: Grader<Shared> = grader(
  z.object({
    ...processKeys,
    command: text,
    expected_exit_code: count.optional(),
    stdout_contains: printed,
    stderr_contains: printed,
    stdout_matches: printed,
    stdout_not_matches: printed,
  }),
  (settings, source, shared) => {
    const { command, args, expected_exit_code: exit, timeout: seconds = 30 } = settings;
    const holding = (all: string[] = []): TextTest[] =>
      all.map((contains) => ({ match: { contains, ignoreCase: false }, negate: false }));
    const matching = (all: string[] | undefined, negate: boolean): TextTest[] =>
      (all ?? []).map((each) => ({ match: patternOf(source, each), negate }));
    const stdout = [
      ...holding(settings.stdout_contains),
      ...matching(settings.stdout_matches, false),
      ...matching(settings.stdout_not_matches, true),
    ];
    const stderr = holding(settings.stderr_contains);
    const label = args ? [command, ...args].map(shellWord).join(' ') : command;
    const run = prelude(settings, source, shared) + label;
    return [
      {
        kind: 'command',
        run,
        label,
        negate: false,
        exit,
        seconds,
        ...(stdout[0] && { stdout }),
        ...(stderr[0] && { stderr }),
      },
    ];
  },
);

const program: Grader<Shared> = grader(
  z.object({ ...processKeys, program: text, shell: flag.optional() }),
  (settings, source, shared) => {
    const words = [settings.program, ...(settings.args ?? [])];
    const code = (settings.shell ? words : words.map(shellWord)).join(' ');
    const before = prelude(settings, source, shared);
    return [
      adapted(
        'vally',
        { label: `The program ${code} must pass`, code, before, seconds: settings.timeout ?? 60 },
        shared.scripts,
      ),
    ];
  },
);

const judge: Grader<Shared> = grader(
  z.object({
    prompt: text.optional(),
    scoring: z.enum(['binary', 'scale_1_5', 'scale_1_10']).optional(),
    threshold: numeric(z.number().min(0).max(1)).optional(),
  }),
  ({ prompt, scoring, threshold = 0.5 }, source, { rubric }) => {
    if (JSON.stringify(source.at('evidence').value)?.includes('golden'))
      refuseKey(source.at('evidence'), 'asks for a reference patch');
    const sentence = rubricOf(rubric.length > 0 || prompt ? rubric : GENERAL_RUBRIC, prompt);
    return [
      scoring === 'binary'
        ? { kind: 'judged', text: sentence, negate: false }
        : { kind: 'scale', text: sentence, min: 1 + 4 * threshold },
    ];
  },
  JUDGE_NOTES,
);

/** The rows for a type and for its negative, as `file-exists` and `file-not-exists`. */
function bothWays<T extends z.ZodObject>(
  type: string,
  schema: T,
  checkOf: (settings: z.output<T>, source: Source, negate: boolean) => Check,
): Record<string, Grader<Shared>> {
  const row = (negative: boolean): Grader<Shared> =>
    grader(schema, (settings, source) => [checkOf(settings, source, Boolean(settings.negate ?? negative))]);
  return { [type]: row(false), [type.replace('-', '-not-')]: row(true) };
}

const filesAt = (path: string): { kind: 'glob'; globs: string[]; optional: true } => ({
  kind: 'glob',
  globs: [path],
  optional: true,
});

const limitOn = (measure: 'tokens' | 'turns' | 'seconds'): Grader<Shared> =>
  grader(z.object({ max: measure === 'seconds' ? duration : count }), ({ max }) => [{ kind: 'limit', measure, max }]);

const GRADERS: Record<string, Grader<Shared>> = {
  ...bothWays('output-contains', substring, (given, at, negate) => ({
    kind: 'output',
    match: containing(given, at),
    negate,
  })),
  ...bothWays('output-matches', pattern, (given, at, negate) => ({
    kind: 'output',
    match: patternOf(at, given.pattern),
    negate,
  })),
  ...bothWays('transcript-contains', substring, (given, at, negate) => ({
    kind: 'text',
    of: 'messages',
    match: containing(given, at),
    negate,
  })),
  ...bothWays('transcript-matches', pattern, (given, at, negate) => ({
    kind: 'text',
    of: 'messages',
    match: patternOf(at, given.pattern),
    negate,
  })),
  ...bothWays('file-exists', inFiles, ({ path }, _, negate) => ({ ...filesAt(path), negate })),
  ...bothWays('file-contains', inFiles.extend({ value: text }), ({ path, value }, _, negate) => ({
    ...filesAt(path),
    match: { contains: value, ignoreCase: false },
    negate,
  })),
  ...bothWays('file-matches', inFiles.extend(pattern.shape), (given, at, negate) => ({
    ...filesAt(given.path),
    match: patternOf(at, given.pattern),
    negate,
  })),
  ...bothWays(
    'diff-contains',
    negatable.extend({ pattern: text.optional(), value: text.optional() }),
    (given, at, negate) => {
      const match = given.pattern ? patternOf(at, given.pattern) : containing({ ...given, case_sensitive: true }, at);
      return { kind: 'text', of: 'diff', match, negate };
    },
  ),
  'diff-empty': grader(z.object({}), () => [
    { kind: 'text', of: 'diff', match: { pattern: '\\S', flags: '' }, negate: true },
  ]),
  completed: grader(z.object({}), () => [HAS_ANSWER]),
  'exit-success': grader(z.object({}), () => [HAS_ANSWER]),
  'skill-invocation': grader(
    z.object({ required: printed, disallowed: printed }),
    ({ required = [], disallowed = [] }, { context }) => [
      ...required.map((name) => fired(context, name)),
      ...disallowed.map((name) => fired(context, name, true)),
    ],
  ),
  'tool-calls': grader(z.object({ required: later, disallowed: later, sequence: later }), (_, source) =>
    callChecks(source),
  ),
  'tool-call-count': grader(z.object({ max: count, tools: printed }), ({ max, tools }, source) => {
    const call = tools ? copilotTool(patternOf(source, tools.join('|'))) : {};
    return [{ kind: 'calls', call, min: 0, max }];
  }),
  // A trial in which the agent met an error is errored, and never graded.
  'error-count': grader(z.object({ max: count }), () => [HAS_ANSWER]),
  'token-budget': limitOn('tokens'),
  'turn-count': limitOn('turns'),
  'wall-time': limitOn('seconds'),
  'run-command': runCommand,
  program,
  prompt: judge,
};

const graderSchema = z.object({
  type: text,
  config: later,
  turn: count.optional(),
  scope: z
    .enum(['parent', 'subagent'], 'expected parent or subagent, since a subagent cannot be told by name')
    .optional(),
});
const OF_TRANSCRIPT = ['output', 'text', 'calls', 'call-order', 'fired', 'judged', 'scale'];

function narrowed(checks: Check[], within: Within, source: Source, { turns }: Shared): Check[] {
  const { turn } = within;
  const isOfWhole = (check: Check): boolean =>
    check.kind === 'limit'
      ? check.measure !== 'seconds' || within.by !== undefined
      : !OF_TRANSCRIPT.includes(check.kind) || ('of' in check && check.of === 'diff');
  if (turn === 0 && turns === 1 && !within.by) return checks;
  if (singleChecks(checks).some(isOfWhole))
    refuseKey(source.at(turn === undefined ? 'scope' : 'turn'), 'cannot narrow this grader');
  if (turn !== undefined && turn >= turns)
    source.at('turn').error('invalid-value', `There is no turn ${turn}.`, 'Count from 0.');
  // The judge sees the whole trial.
  const lead = turn === undefined ? '' : `Of the reply to the user's message number ${turn + 1}: `;
  const told = checks.map((check) => ('text' in check ? { ...check, text: lead + check.text } : check));
  return [{ kind: 'group', rule: 'all', checks: told, within }];
}

/** One check for each grader, with its type. */
export function readGraders(list: Source, shared: Shared): { type: string; check: Check }[] {
  return list.items().map((item) => {
    const type = String(item.at('type').value);
    const checks = readGrader(item, String(item.at('name').value ?? type), (source) => {
      const entry = readKeys(source, graderSchema, ['name'], true);
      if (!entry) return [];
      const made = rowOf(GRADERS, source.at('type'))(source.at('config'), shared);
      if (made.length === 0 && /^(?:skill-invocation|tool-calls)$/.test(type)) {
        source.error('invalid-check', 'This grader names nothing to look for.', 'Add "required" or "disallowed".');
      }
      const { turn, scope } = entry;
      const by = scope === 'parent' ? 'agent' : scope;
      return turn === undefined && !by ? made : narrowed(made, { turn, by }, source, shared);
    });
    return { type, check: asOne(checks) };
  });
}
