import { posix } from 'node:path';
import { isObject } from '../../basics/json.js';
import type { Problem } from '../../basics/problem.js';
import { problemsOf } from '../../basics/problem.js';
import { nearest } from '../../basics/suggest.js';
import type { Document } from '../../files/document.js';
import { repeatedKeys } from '../../files/parse-json.js';
import { parseDocument } from '../../files/read-document.js';
import { readText, readTextIfAble } from '../../files/read-text.js';
import type { ReadContext, SuiteContent } from '../dialect.js';
import { isCaseWith, unreadList } from '../dialects/case-list.js';
import { AMONG_EVALS } from '../dialects/hand-written.js';
import { DIALECTS } from '../dialects/index.js';
import { readMagpie } from '../dialects/magpie.js';
import { markdownCases, readMarkdownCases } from '../dialects/markdown.js';
import { isPluginEval } from '../dialects/plugin-eval/folders.js';
import { readPluginEval } from '../dialects/plugin-eval/plugin-eval.js';
import { PROMPT_KEYS } from '../dialects/standard-schema.js';
import { unsupportedFormat } from '../dialects/unsupported.js';
import { hasShapeOfMocks } from '../mocks/read-mocks.js';
import { type CaseList, expectationsIn, hasPrompt, listsIn, OWN_FILE_NAME } from '../spelling/entries.js';
import { type KeyMapping, linesToPaste, meaningOf } from '../spelling/meanings.js';
import type { CandidateFile } from './candidates.js';
import { isLookalike, isSavedRun } from './lookalikes.js';
import { outlineOf } from './outline.js';
import { isAboutSkills, NOT_RUN } from './prose-files.js';

/** A suite before it is read. One that cannot be read reports why from `read`. */
export interface Recognised {
  dialect: string;
  unsupported?: boolean;
  byPathOnly?: boolean;
  /** Its text shows a suite that needs no skill, so its faults count wherever it lies. */
  standsAlone?: boolean;
  /** Of a file that cannot be read: its text shows cases, so more than its name says that it is a suite. */
  hasCases?: boolean;
  isLoose?: boolean;
  /** It holds prompts and is no suite that can run, so it is only listed, with this warning. */
  passedOver?: Problem;
  /** The skill that the file says it is about. */
  declaredName?: string;
  read(context: ReadContext): SuiteContent;
}

const SUITE_NAME = /(?:^|\/)(?:(?:[^/]*\.)?evals?|trigger(?:s|ing|[-_][^/]*)|(?:eval|train|validation)_queries)\.\w+$/i;
const IN_EVALS = /(?:^|\/)evals?\/(?:.*\/)?(?:cases|negatives)\.\w+$/;
const SUITE_KEY =
  /should_trigger|\b(?:assertions|expected_behavior|ground_truth)["']?:|(?:^|["'])(?:evals|evaluations|skill_name|expected_skill|rubric|turns|persona|stimuli)["']?:/m;
const SUITE_WORD =
  /evals|evaluations|trigger|prompt|question|query|task|input|turns|persona|^name:|suite|scenarios|stimuli|judges|test_cases|"checklist"/im;
const ASKING_KEY = /(?:prompt|query|question|request|input|task|trigger|message)\w{0,20}["']? *:/i;
const CASES_NAME = /(?:cases|tests|scenarios|tasks)\.\w+$/i;
const LIST_KEYS = ['evals', 'evaluations', 'cases', 'expects'];
const EVAL_FOLDER = /(?:^|\/)(?:evals?|evaluations)\//;
/** Up to this many characters, a file that only may be a broken suite is parsed to find out. */
const SMALL = 64 * 1024;

/** Tells a candidate's dialect. Undefined means that it is some other file. */
export function recognise(
  root: string,
  { path, files, named, inNamedFolder }: CandidateFile,
  keys: KeyMapping,
): Recognised | undefined {
  if (files && isPluginEval(files))
    return { dialect: 'plugin-eval', read: (context) => readPluginEval(path, files, context) };
  if (files) return { dialect: 'magpie', read: (context) => readMagpie(path, files, context) };
  const inMarkdown = /\.md$/i.test(path) ? recogniseMarkdown(root, path, named, keys) : undefined;
  if (inMarkdown || (/\.md$/i.test(path) && !named)) return inMarkdown;
  const hasSuiteName = named || IN_EVALS.test(path) || (SUITE_NAME.test(path) && /eval|skill/i.test(path));
  let text = '';
  /** Whether it would be a broken suite, were it broken. */
  const isSuspect = (): boolean =>
    hasSuiteName || (EVAL_FOLDER.test(path) && SUITE_KEY.test(text)) || (isYaml(path) && isScenario(path, text));
  try {
    text = readText(root, path, path);
    // Most data files are no suite, and some take long to parse.
    if (!named && !inNamedFolder) {
      const isLikely = text.length < SMALL ? isSuspect() : hasSuiteName && EVAL_FOLDER.test(path);
      const mayAsk =
        AMONG_EVALS.test(path) &&
        (ASKING_KEY.test(text) || CASES_NAME.test(path) || Object.keys(keys).some((key) => text.includes(key)));
      const mayHold = (): boolean =>
        (mayAsk || SUITE_WORD.test(text)) &&
        (!isYaml(path) || (mayAsk && text.length < SMALL) || mayHoldSuite(path, text, keys));
      if (!isLikely && !mayHold())
        return EVAL_FOLDER.test(path) && /^ *(?:- )?prompt:/m.test(text) ? passedOver(notRun(path)) : undefined;
    }
    const document = parseDocument(path, text);
    if (!named && isLookalike(document)) return undefined;
    const isMocks = !named && hasShapeOfMocks(document.value);
    return recogniseShape(document, keys) ?? (isMocks ? undefined : unknownShape(document, named, hasSuiteName, keys));
  } catch (error) {
    const problems = problemsOf(error);
    // Logs and data sets have this form too.
    if (!named && /\.jsonl$/i.test(path)) {
      return problems[0] && ASKING_KEY.test(text) ? passedOver({ ...problems[0], level: 'warning' }) : undefined;
    }
    const isAskedFor = inNamedFolder && (isYaml(path) || SUITE_KEY.test(text));
    const isElsewhere = SUITE_KEY.test(text) && !/(?:^|\/)_*tests?_*\//.test(path);
    if (!named && isLookalike({ path, text })) return undefined;
    if (!(isSuspect() || isAskedFor || isElsewhere)) {
      const asks = EVAL_FOLDER.test(path) && ASKING_KEY.test(text);
      return problems[0] && asks ? passedOver({ ...problems[0], level: 'warning' }) : undefined;
    }
    const talks = isYaml(path) && isScenario(path, text);
    return { ...refused('unknown', problems), standsAlone: talks, hasCases: SUITE_KEY.test(text) };
  }
}

function recogniseMarkdown(root: string, path: string, named: boolean, keys: KeyMapping): Recognised | undefined {
  const text = readTextIfAble(root, path) ?? '';
  const found = named || isAboutSkills(path, text) ? markdownCases(path, text, keys) : undefined;
  if (!found) return undefined;
  const declaredName = [found.shared.skill_name, found.shared.skill].find((name) => typeof name === 'string');
  return {
    dialect: 'markdown',
    isLoose: true,
    declaredName,
    read: (context) => readMarkdownCases(path, text, found, context),
  };
}

function isYaml(path: string): boolean {
  return /\.ya?ml$/i.test(path);
}

function isScenario(path: string, text: string): boolean {
  return /(?:^|\/)scenarios\//.test(path) && /^name:/m.test(text) && /^[ -]*(?:turns|persona|event):/m.test(text);
}

function mayHoldSuite(path: string, text: string, keys: KeyMapping): boolean {
  return outlineOf(text).some((value) => recogniseShape({ path, text, value, lineOf: () => undefined }, keys));
}

/** The name of the skill whose folder or `SKILL.md` a file gives. */
function skillAtPath(file: Record<string, unknown>): string | undefined {
  const [, path] = Object.entries(file).find(([key]) => /^(?:target_)?skill_?(?:path|dir|file)$/i.test(key)) ?? [];
  return typeof path === 'string' ? /(?:^|\/)([\w-]+)(?:\/|\/SKILL\.md)?$/.exec(path)?.[1] : undefined;
}

function recogniseShape(document: Document, keys: KeyMapping): Recognised | undefined {
  const { value, path } = document;
  const declaredName = isObject(value)
    ? [
        value.skill_name,
        value.skill,
        value.skills,
        ...Object.keys(value).flatMap((key) =>
          meaningOf(key, keys) === 'skill' || key === 'target' ? [value[key]] : [],
        ),
        skillAtPath(value),
      ]
        .flat()
        .find((name) => typeof name === 'string')
    : undefined;
  const format = unsupportedFormat(document);
  if (format) {
    const message = `This is a ${format} suite, which is not supported. None of its cases run.`;
    const remedy = 'Rewrite it as evals.json, or exclude it in skill-evals.yaml.';
    const problem: Problem = { level: 'warning', code: 'unsupported-dialect', message, remedy, file: path };
    return { ...refused(format, [problem]), unsupported: true, hasCases: true, declaredName };
  }
  const dialect = DIALECTS.find((each) => each.recognises(document, keys));
  if (!dialect) return undefined;
  const { name, byPathOnly, isLoose } = dialect;
  // `!include` and `name` alone make a scenario, and other tools have both.
  const standsAlone =
    name === 'pipecat-scenario'
      ? /^[ -]*(?:turns|persona|event|goal):/m.test(document.text)
      : name === 'pipecat-manifest';
  const hasCases = SUITE_KEY.test(document.text);
  return {
    dialect: name,
    byPathOnly,
    isLoose: isLoose && !OWN_FILE_NAME.test(path),
    standsAlone,
    hasCases,
    declaredName,
    read(context) {
      for (const { key, line } of repeatedKeys(document)) {
        const message = `The key "${key}" is here twice, and only its last value is read.`;
        const remedy = 'Remove one, or put back the "}, {" between two cases.';
        context.report({ level: 'warning', code: 'duplicate-key', message, remedy, file: document.path, line });
      }
      return dialect.read(document, context);
    },
  };
}

function unknownShape(
  document: Document,
  named: boolean,
  hasSuiteName: boolean,
  keys: KeyMapping,
): Recognised | undefined {
  const isAmongEvals = EVAL_FOLDER.test(document.path);
  const holdsCases = (value: unknown): boolean =>
    Array.isArray(value) && value.some((entry) => isCaseWith(entry, PROMPT_KEYS));
  const [slip] =
    Object.entries(isObject(document.value) ? document.value : {}).find(
      ([key, value]) =>
        !LIST_KEYS.includes(key) &&
        nearest(key, LIST_KEYS) &&
        (holdsCases(value) || (hasSuiteName && isAmongEvals) || named),
    ) ?? [];
  const { read, unread } = listsIn(document, keys);
  const [list] = [...unread, ...read].filter(({ entries }) => !entries.some(([, entry]) => isSavedRun(entry)));
  if (!hasSuiteName && !(slip && isAmongEvals)) {
    const asks =
      list !== undefined ||
      (hasPrompt(document.value, keys) && 'prompt' in Object(document.value) && !isSavedRun(document.value));
    const namesSkill = isObject(document.value) && 'skill' in document.value;
    if (!(isAmongEvals && asks))
      return (isAmongEvals || namesSkill) && holdsOtherCases(document, keys)
        ? passedOver(notRun(document.path))
        : undefined;
    return passedOver(list && unread.includes(list) ? unreadList(document, list) : notRun(document.path, list, keys));
  }
  const isOtherTests = Object.values(isObject(document.value) ? document.value : [document.value]).some(
    (value) => Array.isArray(value) && value.some(isObject),
  );
  // A file of another name may be some other tool's, and must not block a run.
  const isFault = named || slip !== undefined || (OWN_FILE_NAME.test(document.path) && !isOtherTests);
  if (!isFault && !isAmongEvals && !OWN_FILE_NAME.test(document.path))
    return list && passedOver(notRun(document.path, list, keys));
  const problem: Problem = {
    level: isFault ? 'error' : 'warning',
    code: 'unknown-dialect',
    message: `${posix.basename(document.path)} holds no cases in a known format.`,
    remedy: slip
      ? `Did you mean "${nearest(slip, LIST_KEYS)}" for "${slip}"?`
      : list && unread.includes(list)
        ? unreadList(document, list).remedy
        : notRun(document.path, list, keys).remedy,
    file: document.path,
    line: document.lineOf(slip ? [slip] : []),
  };
  return { ...refused('unknown', [problem]), unsupported: !isFault, hasCases: slip !== undefined };
}

/** A file that is named for its cases, and whose entries expect something of a prompt that is under no known key. */
function holdsOtherCases({ path, value }: Document, keys: KeyMapping): boolean {
  const entries = (isObject(value) ? Object.values(value) : [value]).filter(Array.isArray).flat().filter(isObject);
  const expects = (entry: Record<string, unknown>): boolean =>
    'judge' in entry || expectationsIn(entry, keys).length > 0;
  return CASES_NAME.test(path) && entries.some(expects) && !entries.some(isSavedRun);
}

/** The warning for a file among the evals whose prompts come with nothing that is known to be expected. */
function notRun(file: string, list?: CaseList, keys: KeyMapping = {}): Problem {
  const entry = list?.entries[0]?.[1];
  const key = Object.keys(isObject(entry) ? entry : {}).find((each) => meaningOf(each, keys) === undefined);
  const remedy = key
    ? `Exclude it if it is no suite. If "${key}" holds a case's checks, ${linesToPaste(key, 'assertions')}`
    : 'List the cases under "evals", each with a "prompt" and what is expected, or exclude the file in skill-evals.yaml.';
  return { level: 'warning', code: 'unread-cases', message: `This file ${NOT_RUN}.`, remedy, file };
}

function passedOver(problem: Problem): Recognised {
  return { ...refused('unknown', []), passedOver: problem };
}

function refused(dialect: string, problems: Problem[]): Recognised {
  return {
    dialect,
    read({ report }) {
      for (const problem of problems) report(problem);
      return { cases: [] };
    },
  };
}
