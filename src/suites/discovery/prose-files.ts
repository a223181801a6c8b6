// Prompts and checks that are kept among the evals in Markdown or TOML, in no shape that is read.
import { posix } from 'node:path';
import { groupBy } from '../../basics/group-by.js';
import { underAny } from '../../basics/paths.js';
import { someOf } from '../../basics/phrases.js';
import type { Problem } from '../../basics/problem.js';
import { readTextIfAble } from '../../files/read-text.js';
import type { Project } from '../case.js';
import { copiedPaths } from '../suite-case.js';
import type { IgnoreFilter } from './ignore-filter.js';

const IN_FOLDER = /(?:^|\/)(?:evals?|trigger[-_](?:cases|tests|evals))\/(?:[^/]+\/){0,2}[^/]+\.(?:md|txt|toml)$/i;
const BY_NAME = /(?:\.evals?|(?:^|[/_-])test[-_]prompts|(?:^|\/)tests?\/(?:scenarios(?:\/[^/]+)?|eval[-_]\w+))\.md$/i;
const OTHER_FILE =
  /\/(?:readme|skill|agents|claude|changelog)\.md$|result|report|baseline|benchmark[^/]*$|runbook|transcript/i;
const OF_CHECKS = /\/(?:assertions|checks|criteria|expectations|rubrics?)\.\w+$/i;
const OF_PROMPTS = /\/(?:prompts?|task|(?:[^/]*[-_.])?(?:prompts|queries|questions|tests|cases|scenarios))\.\w+$/i;
const LABEL =
  /^[\s#>*|-]*(?:(?:user |test )?(?:prompt|query)[*\s]*(?:[:=|]|$)|should(?: not)? trigger\b)|<prompt>|^#+ question\s*$/im;

export const NOT_RUN = 'holds prompts in a format that does not run';

/** Whether a path may be a Markdown file of cases. A case that is a folder keeps its checks and fixtures in other files. */
export function mayHoldMarkdownCases(path: string): boolean {
  return /\.md$/i.test(path) && isProseFile(path) && !OF_CHECKS.test(path) && !/\/(?:prompt|task)\.md$/i.test(path);
}

/** An application's own tests have scenarios too. */
export function isAboutSkills(path: string, text: string): boolean {
  return /eval|trigger|prompts/i.test(path) || /\bskills?\b/i.test(text);
}

function isProseFile(path: string): boolean {
  return /eval|trigger|test/i.test(path) && (IN_FOLDER.test(path) || BY_NAME.test(path)) && !OTHER_FILE.test(path);
}

/** Lists such files, with one warning for each folder of evals. */
export function withProseFiles(project: Project, screen: IgnoreFilter): Project {
  const found = project.files.filter(isProseFile);
  if (found.length === 0) return project;
  const suites = [...project.suites, ...project.broken, ...project.leftOut.filter(({ path }) => path.endsWith('.md'))];
  const cases = project.suites.flatMap((suite) => suite.cases);
  const taken = [
    ...suites.map(({ path }) => path),
    ...cases.flatMap((each) => [each.file ?? '', ...copiedPaths(each)]),
  ];
  const isTaken = underAny(new Set(taken.filter((path) => path !== '.')));
  const prompts = new Set(cases.map(({ prompt }) => prompt));
  const folders = new Set(project.suites.map(({ path }) => posix.dirname(path)));
  const isOfChecks = (path: string): boolean => OF_CHECKS.test(path) && folders.has(posix.dirname(path));
  const unread = found.filter((path) => {
    if (isTaken(path) || screen(path, 'suite')) return false;
    const text = readTextIfAble(project.root, path)?.trim() ?? '';
    if (!isAboutSkills(path, text)) return false;
    return isOfChecks(path) || (!prompts.has(text) && (OF_PROMPTS.test(path) || LABEL.test(text)));
  });
  const warned = new Set(project.problems.map(({ file }) => file));
  const unwarned = unread.filter((path) => !warned.has(path));
  const byFolder = groupBy(unwarned, (path) => /^(?:.*?\/)?evals?\//.exec(path)?.[0] ?? path);
  const problems = [...byFolder].map(([folder, paths]): Problem => {
    const names = someOf(paths.map((path) => path.slice(folder.length) || path));
    const message = `No prompt with what is expected of it can be told in ${names}, so none there run.`;
    const remedy =
      'Give each case a Markdown heading, a quoted "Prompt:" and "Expected:", or exclude the files in skill-evals.yaml.';
    return { level: 'warning', code: 'unread-file', message, remedy, file: paths[0] };
  });
  const leftOut = unread.map((path) => ({
    path,
    reason: isOfChecks(path) ? 'holds checks that are not read' : NOT_RUN,
  }));
  return { ...project, leftOut: [...project.leftOut, ...leftOut], problems: [...project.problems, ...problems] };
}
