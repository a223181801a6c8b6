// The folders of `claude plugin eval`. Their cases belong to a plugin, and name no skill.
import { posix } from 'node:path';
import * as z from 'zod';
import { isUnder, lineOfFolders } from '../../../basics/paths.js';
import { entriesOf } from '../../../files/file-tree.js';
import { cleanPath, locate } from '../../../files/location.js';
import { readTextIfAble } from '../../../files/read-text.js';
import { listOf, text } from '../../../files/values.js';
import type { Skill } from '../../../skills/skill.js';
import type { Case, Seed } from '../../case.js';
import { singleChecks } from '../../check.js';
import type { ReadContext, SuiteContent } from '../../dialect.js';
import { Source } from '../../source.js';
import { copyOf, scriptWord } from '../peers/files.js';
import { readGrader } from '../peers/graders.js';
import {
  type CaseParts,
  duration,
  later,
  readKeys,
  readPeerCase,
  runs,
  sourceAt,
  variables,
  word,
} from '../peers/reading.js';
import { commonest, siblingsOf, skillsAt } from '../peers/skills.js';
import { caseFoldersIn } from './folders.js';
import { checksOf } from './graders.js';
import { readMarkdown } from './markdown.js';
import { readMockFolders } from './mocks.js';

const DEFAULT_RUNS = 3;
const DEFAULT_SECONDS = 300;
const EXECUTION_NOTES = ['model', 'max_turns', 'allowed_tools'];

const executionSchema = z.object({
  timeout_seconds: duration.optional(),
  append_system_prompt: text.optional(),
  env: variables.optional(),
});
const labelsSchema = z.object({
  name: text.optional(),
  tags: listOf(word).optional(),
  plugins: listOf(text).optional(),
  runs: runs.optional(),
});
const caseSchema = labelsSchema.extend({ execution: later, context: later, graders: later });
const contextSchema = z.object({ scaffold_script: text.optional(), add_dirs: listOf(text).optional() });

const isFile = ({ root }: ReadContext, path: string): boolean => locate(root, path, path) === 'file';

/** The skills of the nearest plugin, or else of the nearest folder that holds any. */
function skillsAround(path: string, context: ReadContext): Skill[] {
  const above = lineOfFolders(path).slice(1);
  const under = (folder: string): Skill[] => context.skills.filter((skill) => isUnder(skill.path, folder));
  const isPlugin = (folder: string): boolean =>
    ['.claude-plugin/plugin.json', 'plugin.json', 'SKILL.md'].some((name) => isFile(context, posix.join(folder, name)));
  return under(above.find(isPlugin) ?? above.find((folder) => under(folder).length > 0) ?? path);
}

/** The skills that a case's folder, or one of its checks of the `Skill` tool, names. */
function skillsNamed({ file = '', checks }: Case, skills: Skill[]): Skill[] {
  const patterns = singleChecks(checks).flatMap(
    (check) => (check.kind === 'calls' && check.call.name === 'Skill' && check.call.input) || [],
  );
  const words = new Set(`${file} ${JSON.stringify(patterns).replace(/\\\\\w/g, ' ')}`.split(/[^\w-]+/));
  return skills.filter(({ name }) => words.has(name));
}

export function readPluginEval(path: string, files: string[], context: ReadContext): SuiteContent {
  const suite = new Source({ path: `${path}/`, text: '', value: {}, lineOf: () => 1 }, context);
  const around = skillsAround(path, context);
  const read = caseFoldersIn(files).map((folder) => {
    const skills: Skill[] = [];
    const file = [`${folder}/prompt.md`, `${folder}/case.yaml`].find((each) => isFile(context, each));
    const each = readPeerCase(suite, posix.relative(path, folder) || posix.basename(folder), (source) =>
      readCase(source, folder, path, skills),
    );
    return { each: { ...each, file }, skills: skills.length > 0 ? skills : around };
  });
  const named = read.flatMap(({ each, skills }) => skillsNamed(each, skills));
  const subject = context.skill ?? commonest(named) ?? read[0]?.skills[0];
  const cases = read.map(({ each, skills }) => {
    const siblings = siblingsOf(skills, subject);
    return siblings.length > 0 ? { ...each, siblings } : each;
  });
  const owns = [...read.flatMap(({ each }) => (each.file ? posix.dirname(each.file) : [])), `${path}/mocks`];
  return { cases, subject, owns, journal: `${path}/runs.jsonl` };
}

/** `add_dirs` are copied into the workspace. The scaffold runs among the case's files, which the agent never sees. */
function readContext(source: Source, folder: string): CaseParts {
  const { scaffold_script: script, add_dirs: folders = [] } =
    (source.value ? readKeys(source, contextSchema, [], true) : undefined) ?? {};
  const fixtures = folders.flatMap((each) =>
    copyOf(source.at('add_dirs'), each, cleanPath(each).replace(/^(?:\.\.\/)+/, '')),
  );
  const [found] = script ? copyOf(source.at('scaffold_script'), script, '.') : [];
  if (found?.kind !== 'copy') return { fixtures };
  const isRead = (name: string): boolean => ['graders', 'mocks', 'prompt.md', 'case.yaml'].includes(name);
  const beside = entriesOf(source.context.root, folder).flatMap(({ name }) =>
    isRead(name) ? [] : posix.join(folder, name),
  );
  const paths = new Set([found.from, ...beside, ...namedBy(source, found.from)]);
  const scripts = [...paths].map((from): Seed => ({ kind: 'copy', from, to: from.replace(/^(?:\.\.\/)+/, '') }));
  return { fixtures, scripts, setup: [`bash ${scriptWord(found.from)}`] };
}

/** What a script names above its own folder, as in `$(dirname "$0")/../shared/app`. */
function namedBy({ context: { root } }: Source, script: string): string[] {
  const written = readTextIfAble(root, script)?.match(/(?:\.\.\/)+[\w.-]*\w[\w./-]*/g) ?? [];
  return written
    .map((each) => cleanPath(posix.join(script, '..', each)))
    .filter((each) => /^f/.test(locate(root, each)));
}

function readCase(suite: Source, folder: string, home: string, skills: Skill[]): CaseParts {
  const { context } = suite;
  const [hasYaml, hasMarkdown] = ['case.yaml', 'prompt.md'].map((name) => isFile(context, `${folder}/${name}`));
  const yaml = hasYaml ? sourceAt(suite, `${folder}/case.yaml`) : suite;
  const markdown = hasMarkdown ? readMarkdown(suite, `${folder}/prompt.md`) : undefined;
  const execution = yaml.at('execution');
  const entry = {
    ...readKeys(yaml, caseSchema, ['schema_version', 'expected_outcome']),
    ...(execution.value
      ? readKeys(execution, executionSchema.extend({ prompt: text.optional() }), EXECUTION_NOTES)
      : {}),
    ...(markdown &&
      readKeys(markdown.keys, labelsSchema.extend(executionSchema.shape), [
        'schema_version',
        'expected_outcome',
        ...EXECUTION_NOTES,
      ])),
  };
  const prompt = markdown?.body || entry.prompt?.trim();
  if (!prompt)
    (markdown?.keys ?? yaml).error('missing-key', 'This case has no prompt.', 'Write it as the body of prompt.md.');
  const files = entriesOf(context.root, `${folder}/graders`).filter(
    ({ name }) => name.endsWith('.md') && !/^readme\.md$/i.test(name),
  );
  const checks = [
    ...yaml
      .at('graders')
      .items()
      .flatMap((item) =>
        readGrader(item, String(item.at('name').value ?? item.at('type').value), (source) => checksOf(source)),
      ),
    ...files.flatMap(({ name }) =>
      readGrader(suite, posix.parse(name).name, (source) => {
        const { keys, body } = readMarkdown(source, `${folder}/graders/${name}`);
        return checksOf(keys, body);
      }),
    ),
  ];
  const mocked = readMockFolders(
    suite,
    lineOfFolders(folder)
      .filter((each) => isUnder(each, home))
      .reverse(),
  );
  skills.push(...(entry.plugins ?? []).flatMap((each) => skillsAt(context, folder, each)));
  return {
    ...readContext(yaml.at('context'), folder),
    id: entry.name,
    prompt: [entry.append_system_prompt?.trim(), prompt].filter(Boolean).join('\n\n'),
    checks: [...checks, ...mocked.checks],
    mocks: mocked.mocks,
    sources: [
      ...mocked.sources,
      ...(hasYaml ? [`${folder}/case.yaml`] : []),
      ...files.map(({ name }) => `${folder}/graders/${name}`),
    ],
    env: entry.env,
    tags: entry.tags,
    verbatim: true,
    trials: entry.runs ?? DEFAULT_RUNS,
    timeoutSeconds: entry.timeout_seconds ?? context.settings.timeout ?? DEFAULT_SECONDS,
  };
}
