import { posix } from 'node:path';
import { isObject } from '../../basics/json.js';
import type { Problem } from '../../basics/problem.js';
import { problemsOf } from '../../basics/problem.js';
import { nearest } from '../../basics/suggest.js';
import type { Document } from '../../files/document.js';
import { parseDocument } from '../../files/read-document.js';
import { readText } from '../../files/read-text.js';
import type { ReadContext, SuiteContent } from '../dialect.js';
import { DIALECTS } from '../dialects/index.js';
import { readMagpie } from '../dialects/magpie.js';
import { OWN_FILE_NAME } from '../dialects/standard.js';
import { unsupportedFormat } from '../dialects/unsupported.js';
import type { CandidateFile } from './candidates.js';

/** A suite before it is read. One that cannot be read reports why from `read`. */
export interface Recognised {
  dialect: string;
  unsupported?: boolean;
  byPathOnly?: boolean;
  /** The skill that the file says it is about. */
  declaredName?: string;
  read(context: ReadContext): SuiteContent;
}

const SUITE_NAME = /(?:^|\/)(?:(?:[^/]*\.)?evals?|trigger(?:s|ing|[-_][^/]*)|(?:eval|train|validation)_queries)\.\w+$/i;
const IN_EVALS = /(?:^|\/)evals?\/(?:.*\/)?(?:cases|negatives)\.\w+$/;
const SUITE_KEY =
  /should_trigger|(?:^|["'])(?:evals|evaluations|skill_name|expected_skill|rubric|turns|persona|stimuli)["']?:/m;
const SUITE_WORD =
  /evals|evaluations|trigger|prompt|question|query|task|input|turns|persona|^name:|suite|scenarios|stimuli|judges|test_cases/im;
const LIST_KEYS = ['evals', 'evaluations', 'cases', 'expects'];

/** Tells a candidate's dialect. Undefined means that it is some other file. */
export function recognise(root: string, { path, files, named, inNamedFolder }: CandidateFile): Recognised | undefined {
  if (files) return { dialect: 'magpie', read: (context) => readMagpie(path, files, context) };
  const hasSuiteName = named || IN_EVALS.test(path) || (SUITE_NAME.test(path) && /eval|skill/i.test(path));
  let text = '';
  try {
    text = readText(root, path, path);
    // Most data files are no suite, and some take long to parse.
    if (!hasSuiteName && !inNamedFolder && !SUITE_WORD.test(text)) return undefined;
    const document = parseDocument(path, text);
    return recogniseShape(document) ?? unknownShape(document, named, hasSuiteName);
  } catch (error) {
    const problems = problemsOf(error);
    const isScenario =
      /\.ya?ml$/i.test(path) && (inNamedFolder || (/(?:^|\/)scenarios\//.test(path) && /^name:/m.test(text)));
    return hasSuiteName || SUITE_KEY.test(text) || isScenario ? refused('unknown', problems) : undefined;
  }
}

function recogniseShape(document: Document): Recognised | undefined {
  const { value, path } = document;
  const declaredName = isObject(value)
    ? [value.skill_name, value.skill, value.skills].flat().find((name) => typeof name === 'string')
    : undefined;
  const format = unsupportedFormat(document);
  if (format) {
    const message = `This is a ${format} suite, which is not supported. None of its cases run.`;
    const remedy = 'Rewrite it as evals.json, or exclude it in skill-evals.yaml.';
    const problem: Problem = { level: 'warning', code: 'unsupported-dialect', message, remedy, file: path };
    return { ...refused(format, [problem]), unsupported: true, declaredName };
  }
  const dialect = DIALECTS.find((each) => each.recognises(document));
  if (!dialect) return undefined;
  const { name, byPathOnly } = dialect;
  return { dialect: name, byPathOnly, declaredName, read: (context) => dialect.read(document, context) };
}

function unknownShape(document: Document, named: boolean, hasSuiteName: boolean): Recognised | undefined {
  if (!hasSuiteName) return undefined;
  const keys = Object.keys(isObject(document.value) ? document.value : {});
  const slip = keys.find((key) => !LIST_KEYS.includes(key) && nearest(key, LIST_KEYS));
  // A file of another name may be some other tool's, and must not block a run.
  const isFault = named || slip !== undefined || OWN_FILE_NAME.test(document.path);
  const problem: Problem = {
    level: isFault ? 'error' : 'warning',
    code: 'unknown-dialect',
    message: `${posix.basename(document.path)} holds no cases in a known format.`,
    remedy: slip
      ? `Did you mean "${nearest(slip, LIST_KEYS)}" for "${slip}"?`
      : 'List them under "evals", each with a "prompt", or exclude the file in skill-evals.yaml.',
    file: document.path,
    line: document.lineOf(slip ? [slip] : []),
  };
  return { ...refused('unknown', [problem]), unsupported: !isFault };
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
