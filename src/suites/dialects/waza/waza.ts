import { posix } from 'node:path';
import * as z from 'zod';
import { childOf, isObject } from '../../../basics/json.js';
import { problemsOf } from '../../../basics/problem.js';
import { tryOr } from '../../../basics/try-or.js';
import { cleanPath } from '../../../files/location.js';
import { flag, listOf, text } from '../../../files/values.js';
import type { Skill } from '../../../skills/skill.js';
import { workspacePath } from '../../assertions.js';
import type { Case, Seed } from '../../case.js';
import { idOf } from '../../case-id.js';
import type { Dialect } from '../../dialect.js';
import { startingFolders } from '../../seeds.js';
import { Source } from '../../source.js';
import { scriptOf } from '../peers/cases.js';
import { copyOf, folderOf, nearestFile, textAt } from '../peers/files.js';
import {
  type CaseParts,
  contain,
  duration,
  later,
  listHas,
  readKeys,
  readPeerCase,
  refuseKey,
  runs,
  sourceAt,
  variables,
  word,
} from '../peers/reading.js';
import { readCopilotServers, requirementsOf } from '../peers/servers.js';
import { siblingsOf, skillNamed, skillsAt, skillsChecked } from '../peers/skills.js';
import { type Shared as ForGraders, readExpected, readGraders } from './graders.js';
import { readWazaMocks } from './mocks.js';
import { findTasks, type Task } from './tasks.js';

const DEFAULT_SECONDS = 300;
const FILE_NOTES = ['name', 'skill', 'version', 'schemaVersion', 'metrics', 'baseline', 'range'];
const CONFIG_NOTES = [
  'parallel',
  'workers',
  'max_workers',
  'fail_fast',
  'executor',
  'model',
  'judge_model',
  'max_attempts',
  'group_by',
  'disabled_skills',
  'first_event_timeout_seconds',
];
const TRIGGER_LISTS = ['should_trigger_prompts', 'should_not_trigger_prompts'];

const names = listOf(text).optional();
const mocks = { mcp_mocks: later, command_mocks: later };
const installing = { timeout_seconds: duration.optional(), skill_directories: names, instruction_files: names };
const fileSchema = z.object({
  ...mocks,
  config: later,
  graders: later,
  tasks: later,
  tasks_from: later,
  inputs: later,
  hooks: later,
});
const configSchema = z.object({
  ...installing,
  trials_per_task: runs.optional(),
  required_skills: names,
  mcp_servers: later,
  inject_skill_body: flag.optional(),
});
const taskSchema = z.object({
  ...mocks,
  ...installing,
  tags: listOf(word).optional(),
  context_dir: text.optional(),
  inputs: later,
  expected: later,
  graders: later,
});
const inputsSchema = z.object({
  prompt: text.optional(),
  prompt_file: text.optional(),
  follow_up_prompts: names,
  files: later,
  context: later,
  environment: variables.optional(),
});
const resourceSchema = z.object({ path: text, content: word.optional() });

/** What the tasks of a file have in common. */
interface Shared extends z.output<typeof configSchema>, Pick<Case, 'mocks' | 'servers' | 'serverFiles'> {
  sources: string[];
}

/** Tasks that are written out, and not as waza writes them. */
function isOfOtherTool(file: Record<string, unknown>): boolean {
  const isInline = Array.isArray(file.tasks) && file.tasks.some(isObject);
  return listHas(file.tasks, ['input', 'prompt']) || (isInline && !('config' in file));
}

/** waza's `eval.yaml`, with the tasks that it names. */
export const waza: Dialect = {
  name: 'waza',
  // pmstack has `tasks` too, with a `target` and an `input` in each.
  recognises: ({ value }) =>
    isObject(value) &&
    ('tasks' in value || 'tasks_from' in value) &&
    ('skill' in value || 'config' in value) &&
    !('target' in value) &&
    (listHas(value.tasks, ['inputs', 'include']) || !isOfOtherTool(value)),
  read(document, context) {
    const file = new Source(document, context);
    const { value: shared, fault } = contain(file, 'unread-case', 'No case of this file can run.', readShared);
    try {
      const tasks = findTasks(file);
      if (tasks.length === 0)
        file.at('tasks').error('no-tasks', 'This suite has no task.', 'Add one, or correct the paths.');
      const cases = tasks.flatMap((task) => readTask(task, file, shared, fault));
      return { cases, subject: skillNamed(context, String(file.at('skill').value)) };
    } catch (error) {
      problemsOf(error).forEach(context.report);
      return { cases: [] };
    }
  },
};

/** waza's `trigger_tests.yaml`. */
export const wazaTriggers: Dialect = {
  name: 'waza-triggers',
  recognises: ({ value }) => isObject(value) && TRIGGER_LISTS.some((key) => key in value),
  read(document, context) {
    const file = new Source(document, context);
    const { fault } = contain(file, 'unread-case', 'No case of this file can run.', (source) =>
      readKeys(source, z.object(Object.fromEntries(TRIGGER_LISTS.map((key) => [key, later]))), ['skill', 'name']),
    );
    const cases = TRIGGER_LISTS.flatMap((key, isNegative) =>
      file
        .at(key)
        .items()
        .map((item) => {
          const written = typeof item.value === 'string' ? item.value : item.at('prompt').value;
          const prompt = text.safeParse(written).data?.trim();
          return readPeerCase(item, idOf(text.safeParse(item.at('id').value).data, prompt ?? ''), (source) => {
            if (typeof source.value !== 'string')
              readKeys(source, z.object({ prompt: text }), ['reason', 'confidence']);
            return { prompt, trigger: { expect: isNegative ? 'quiet' : 'fire' }, fault };
          });
        }),
    );
    return { cases };
  },
};

/** Hooks run on the host, outside the workspace. One that only prints, or that runs afterwards, changes no trial. */
function refuseHooks(hooks: Source): void {
  for (const key of ['before_run', 'before_task']) {
    const acts = hooks
      .at(key)
      .items()
      .some((hook) => !/^\s*echo [^>|;&`]*$/.test(String(hook.at('command').value)));
    if (acts)
      refuseKey(hooks.at(key), 'runs commands outside the workspace', 'Move them to a hooks.mjs beside this file.');
  }
}

function readShared(file: Source): Shared {
  readKeys(file, fileSchema, FILE_NOTES);
  refuseHooks(file.at('hooks'));
  const config = file.at('config').value ? readKeys(file.at('config'), configSchema, CONFIG_NOTES) : undefined;
  const project = nearestFile(file, '.waza.yaml');
  const sources = project ? [project] : [];
  const timeout = project
    ? duration.safeParse(sourceAt(file, project).at('defaults', 'timeout').value).data
    : undefined;
  const servers = readCopilotServers(file.at('config', 'mcp_servers'));
  return { timeout_seconds: timeout, ...config, ...servers, mocks: readWazaMocks(file, sources), sources };
}

function readTask(task: Task, file: Source, shared: Shared | undefined, fault: string | undefined): Case[] {
  const written = tryOr(() => task.open(file), undefined);
  if (flag.safeParse(written?.at('enabled').value).data === false) return [];
  const isApart = task.file !== file.document.path;
  const [ownId, name] = ['id', 'name'].map((key) => word.safeParse(written?.at(key).value).data);
  const id = idOf(
    ownId || name || (isApart ? posix.parse(task.file).name : undefined),
    String(written?.at('inputs', 'prompt').value),
  );
  const each = readPeerCase(file, id, (from) => ({
    ...(shared && readTaskParts(task.open(from), from, shared)),
    name,
    fault,
  }));
  const sources = [...new Set([...(each.sources ?? []), ...(isApart ? [task.file] : [])])];
  return [{ ...each, line: written?.line ?? 1, ...(isApart && { file: task.file }), ...(sources[0] && { sources }) }];
}

function readResources(list: Source, folders: string[]): Seed[] {
  return list.items().flatMap((item): Seed[] => {
    const file = typeof item.value === 'string' ? { path: item.value } : readKeys(item, resourceSchema, [], true);
    if (!file) return [];
    if ('content' in file && file.content !== undefined)
      return [{ kind: 'text', content: file.content, to: workspacePath(item, file.path) }];
    return copyOf(item, file.path, cleanPath(file.path).replace(/^(?:\.\.\/)+/, ''), folders);
  });
}

/** Fills in `{{.Vars.NAME}}`. */
function withVariables(prompt: string, values: unknown[]): string {
  return prompt.replace(/\{\{\s*\.Vars\.(\w+)\s*\}\}/g, (whole, name: string) =>
    String(values.map((each) => childOf(each, name)).find((value) => value !== undefined) ?? whole),
  );
}

function readTaskParts(source: Source, file: Source, shared: Shared): CaseParts | undefined {
  const { context } = source;
  const entry = readKeys(source, taskSchema, ['id', 'name', 'enabled']);
  const inputs = entry && readKeys(source.at('inputs'), inputsSchema, [], true);
  if (!entry || !inputs) return undefined;
  const home = folderOf(file);
  const starts = startingFolders(file, ['suite', 'skill', 'root']);
  const contexts = entry.context_dir
    ? starts.map((folder) => posix.join(folder, cleanPath(entry.context_dir ?? '')))
    : [];
  const fixtures = [...contexts, posix.join(home, 'fixtures'), ...starts];
  const forGraders: ForGraders = {
    folders: [...starts, ...fixtures],
    scripts: [],
    sources: [...shared.sources],
    programs: [],
  };
  const { sources } = forGraders;
  const prompt = inputs.prompt_file
    ? textAt(source, inputs.prompt_file, [folderOf(source), home], sources)
    : inputs.prompt;
  if (!prompt?.trim())
    source.at('inputs').error('missing-key', 'This task has no prompt.', 'Add "prompt" under "inputs".');
  const instructions = [...(shared.instruction_files ?? []), ...(entry.instruction_files ?? [])].map((path) =>
    textAt(source, path, fixtures, []),
  );
  const opening = [...instructions, withVariables(prompt ?? '', [inputs.context, file.at('inputs').value])];
  const checks = [
    ...readExpected(source.at('expected'), forGraders),
    ...readGraders(file.at('graders'), forGraders),
    ...readGraders(source.at('graders'), forGraders),
  ];
  const skills: Skill[] = [
    ...(entry.skill_directories ?? shared.skill_directories ?? []).flatMap((path) => skillsAt(context, home, path)),
    ...(shared.required_skills ?? []).flatMap((name) => skillNamed(context, name) ?? []),
    ...skillsChecked(context, checks),
  ];
  const folder = childOf(inputs.context, 'fixture');
  return {
    ...scriptOf([opening.map((part) => part.trim()).join('\n\n'), ...(inputs.follow_up_prompts ?? [])]),
    checks,
    trigger: forGraders.trigger,
    overlays: [
      ...(typeof folder === 'string' ? copyOf(source.at('inputs', 'context'), folder, '.', fixtures) : []),
      ...readResources(source.at('inputs', 'files'), fixtures),
    ],
    mocks: readWazaMocks(source, sources, shared.mocks),
    servers: shared.servers,
    serverFiles: shared.serverFiles,
    requires: requirementsOf(shared.servers, forGraders.programs),
    scripts: forGraders.scripts,
    sources,
    env: inputs.environment,
    siblings: siblingsOf(skills, context.skill ?? skillNamed(context, String(file.at('skill').value))),
    verbatim: shared.inject_skill_body === false || undefined,
    tags: entry.tags,
    trials: shared.trials_per_task,
    timeoutSeconds: entry.timeout_seconds ?? shared.timeout_seconds ?? context.settings.timeout ?? DEFAULT_SECONDS,
  };
}
