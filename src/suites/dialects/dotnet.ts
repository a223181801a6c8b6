import { posix } from 'node:path';
import * as z from 'zod';
import { isObject } from '../../basics/json.js';
import { entriesOf } from '../../files/file-tree.js';
import { flag, listOf, text } from '../../files/values.js';
import { workspacePath } from '../assertions.js';
import type { Seed } from '../case.js';
import { idOf } from '../case-id.js';
import type { Check, TextTest } from '../check.js';
import type { Dialect } from '../dialect.js';
import { startingFolders } from '../seeds.js';
import { Source } from '../source.js';
import { sentencesAt } from './peers/cases.js';
import { copyOf, folderOf, shellWord } from './peers/files.js';
import {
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
} from './peers/graders.js';
import {
  type CaseParts,
  contain,
  count,
  duration,
  later,
  listHas,
  readKeys,
  readPeerCase,
  word,
} from './peers/reading.js';
import { fired, siblingsOf, skillNamed } from './peers/skills.js';

const DEFAULT_SECONDS = 120;
const OWN_KEYS = ['assertions', 'rubric', 'expect_activation', 'expect_tools', 'reject_tools'];

const names = listOf(text).optional();
const scenarioSchema = z.object({
  prompt: text,
  assertions: later,
  rubric: later,
  setup: later,
  timeout: duration.optional(),
  expect_tools: names,
  reject_tools: names,
  max_turns: count.optional(),
  max_tokens: count.optional(),
  expect_activation: flag.optional(),
});
const setupSchema = z.object({
  copy_test_files: flag.optional(),
  files: later,
  commands: names,
  additional_required_skills: names,
});
const fileSchema = z.object({ path: text, content: word.optional(), source: text.optional() });

function row<T extends z.ZodRawShape>(
  shape: T,
  checkOf: (given: z.output<z.ZodObject<T>>, at: Source) => Check,
): Grader<undefined> {
  return grader(z.object(shape), (given, at) => [checkOf(given, at)], ['type']);
}

/** The rows for a type and for its negative, as `file_exists` and `file_not_exists`. */
function bothWays(type: string, rowFor: (negate: boolean) => Grader<undefined>): Record<string, Grader<undefined>> {
  return { [type]: rowFor(false), [type.replace('_', '_not_')]: rowFor(true) };
}

function printed(at: Source, contains?: string, pattern?: string): TextTest[] | undefined {
  const matches = [
    ...(contains ? [{ contains, ignoreCase: false }] : []),
    ...(pattern ? [patternOf(at, pattern, 'i')] : []),
  ];
  return matches.length > 0 ? matches.map((match) => ({ match, negate: false })) : undefined;
}

const ASSERTIONS: Record<string, Grader<undefined>> = {
  ...bothWays('output_contains', (negate) =>
    row({ value: text }, ({ value }) => ({ kind: 'output', match: { contains: value, ignoreCase: true }, negate })),
  ),
  ...bothWays('output_matches', (negate) =>
    row({ pattern: text }, ({ pattern }, at) => ({ kind: 'output', match: patternOf(at, pattern, 'i'), negate })),
  ),
  ...bothWays('file_exists', (negate) => row({ path: text }, ({ path }) => ({ kind: 'glob', globs: [path], negate }))),
  ...bothWays('file_contains', (negate) =>
    row({ path: text, value: text }, ({ path, value }) => ({
      kind: 'glob',
      globs: [path],
      match: { contains: value, ignoreCase: false },
      negate,
    })),
  ),
  exit_success: row({}, () => HAS_ANSWER),
  run_command_and_assert: row(
    {
      command_to_run: text,
      command_arguments: word.optional(),
      command_timeout: duration.optional(),
      expected_exit_code: count.optional(),
      expected_std_output_contains: text.optional(),
      expected_std_output_matches: text.optional(),
      expected_std_error_contains: text.optional(),
      expected_std_error_matches: text.optional(),
    },
    (given, at) => ({
      kind: 'command',
      run: `${shellWord(given.command_to_run)} ${given.command_arguments ?? ''}`.trim(),
      negate: false,
      exit: given.expected_exit_code,
      seconds: given.command_timeout,
      stdout: printed(at, given.expected_std_output_contains, given.expected_std_output_matches),
      stderr: printed(at, given.expected_std_error_contains, given.expected_std_error_matches),
    }),
  ),
};

/** The `{scenarios: […]}` of dotnet/skills. Other files have that key too, so the name or the other keys must agree. */
export const dotnet: Dialect = {
  name: 'dotnet',
  recognises: ({ path, value }) =>
    isObject(value) &&
    listHas(value.scenarios, ['prompt']) &&
    /\.ya?ml$/.test(path) &&
    listHas(value.scenarios, /(?:^|\/)eval\.\w+$/.test(path) ? OWN_KEYS : OWN_KEYS.slice(2)),
  read(document, context) {
    const file = new Source(document, context);
    const { fault } = contain(file, 'unread-case', 'No case of this file can run.', (source) =>
      readKeys(source, z.object({ scenarios: later }), ['config']),
    );
    const cases = file
      .at('scenarios')
      .cases()
      .map((item) => {
        const id = idOf(text.safeParse(item.at('name').value).data, String(item.at('prompt').value));
        return readPeerCase(item, id, (source) => ({ ...readScenario(source), fault }));
      });
    return { cases };
  },
};

function readSetup(source: Source): CaseParts {
  const setup = source.value ? readKeys(source, setupSchema, [], true) : undefined;
  const beside = setup?.copy_test_files ? entriesOf(source.context.root, folderOf(source)) : [];
  const isOurs = (name: string): boolean =>
    name === posix.basename(source.document.path) || /^(?:runs\.jsonl|eval\..*ya?ml)$/.test(name);
  const files = source
    .at('files')
    .items()
    .flatMap((item): Seed[] => {
      const file = readKeys(item, fileSchema, [], true);
      if (file?.source) return copyOf(item, file.source, file.path, startingFolders(item, ['skill', 'suite']));
      return file ? [{ kind: 'text', content: file.content ?? '', to: workspacePath(item, file.path) }] : [];
    });
  const skills = (setup?.additional_required_skills ?? []).flatMap((name) => skillNamed(source.context, name) ?? []);
  return {
    overlays: [...beside.flatMap(({ name }) => (isOurs(name) ? [] : copyOf(source, name, name))), ...files],
    setup: setup?.commands,
    siblings: siblingsOf(skills, source.context.skill),
  };
}

function readScenario(source: Source): CaseParts | undefined {
  const { context } = source;
  const entry = readKeys(source, scenarioSchema, ['name']);
  if (!entry) return undefined;
  const assertions = source
    .at('assertions')
    .items()
    .flatMap((item) =>
      readGrader(item, String(item.at('type').value), (at) => rowOf(ASSERTIONS, at.at('type'))(at, undefined)),
    );
  const rubric = sentencesAt(source.at('rubric'));
  const checks: Check[] = [
    ...(context.skill && entry.expect_activation !== false ? [fired(context, context.skill.name)] : []),
    ...assertions,
    ...(entry.expect_tools ?? []).map((name) => called(copilotTool(name))),
    ...(entry.reject_tools ?? []).map((name) => notCalled(name === '*' ? {} : copilotTool(name))),
    ...(['turns', 'tokens'] as const).flatMap((measure) => {
      const max = entry[`max_${measure}`];
      return max ? ({ kind: 'limit', measure, max } as const) : [];
    }),
    ...(rubric.length > 0 ? [{ kind: 'scale', text: rubricOf(rubric), min: 3 } as const] : []),
  ];
  const timeoutSeconds = entry.timeout ?? context.settings.timeout ?? DEFAULT_SECONDS;
  return { ...readSetup(source.at('setup')), prompt: entry.prompt.trim(), checks, verbatim: true, timeoutSeconds };
}
