// Checks that are kept in a file beside their suite. A case that may have some there does not pass without them.
import { posix } from 'node:path';
import { lineOfFolders } from '../basics/paths.js';
import { matchingGlobs } from '../files/globs.js';
import { readTextIfAble } from '../files/read-text.js';
import type { Case } from './case.js';
import type { Check } from './check.js';
import { bareLabel, type CheckSheet, readCheckSheet } from './markdown/check-sheet.js';
import { MAX_MARKDOWN } from './markdown/sections.js';
import { MAX_RUBRIC, rubricCheck } from './rubric.js';
import type { Source } from './source.js';

const NAMES = ['assertions', 'checks', 'criteria', 'expectations', 'rubric', 'rubrics'];
const FILES = NAMES.flatMap((name) => ['md', 'txt', 'json', 'yaml', 'yml'].map((ending) => `${name}.${ending}`));
const AMONG_EVALS = /(?:^|\/)evals?\//;
const HAS_PROMPTS = /(?:^|[\s"{])(?:prompt|query|question|input)"? *:/;

const judged = (text: string): Check => ({ kind: 'judged', text, negate: false });
const labelOf = (check: Check): string | undefined => (check.kind === 'judged' ? bareLabel(check.text) : undefined);

/** The case's checks with those of the sheet, or undefined if it cannot be told which are its own. */
function checksWith({ id, checks }: Case, sheet: CheckSheet): Check[] | undefined {
  const given = sheet.checksOf(id);
  const labels = checks.flatMap((check) => labelOf(check) ?? []);
  if (labels.some((label) => !sheet.labelled.has(label)) || !given || given.length + labels.length === 0)
    return undefined;
  const looked = checks.map((check) =>
    check.kind === 'judged' ? { ...check, text: sheet.labelled.get(labelOf(check) ?? '') ?? check.text } : check,
  );
  return [
    ...looked,
    ...given.filter((text) => !looked.some((check) => 'text' in check && check.text === text)).map(judged),
  ];
}

function withFile<T extends Case>(cases: T[], path: string, text: string, suite: Source): T[] {
  const sheet = readCheckSheet(path.endsWith('.md') && text.length <= MAX_MARKDOWN ? text : '');
  const isByCase = cases.some((each) => checksWith(each, sheet));
  const isRubric = /\/rubrics?\.\w+$/.test(path) && !isByCase && text.length <= MAX_RUBRIC;
  const fault = `It cannot be told which checks in ${path} are this case's.`;
  const read = cases.map((each) => {
    const isRoutingOnly = each.trigger && each.checks.length === 0 && !each.conversation;
    if (isRoutingOnly || each.sources?.includes(path)) return each;
    const checks =
      isRubric && !each.checks.some(labelOf) ? [...each.checks, judged(rubricCheck(text))] : checksWith(each, sheet);
    return checks
      ? { ...each, checks, sources: [...(each.sources ?? []), path] }
      : { ...each, fault: each.fault ?? fault };
  });
  const unread = read.filter((each) => each.fault === fault);
  if (unread.length > 0) {
    suite.context.report({
      level: 'warning',
      code: 'unread-file',
      message: `It cannot be told which of these checks are for case ${unread[0]?.id} of ${suite.document.path}, so it cannot run.`,
      remedy: `Put each case's checks under a heading with its id. If this file holds none, add to skill-evals.yaml:\nexclude: [${JSON.stringify(path)}]`,
      file: path,
    });
  }
  return read;
}

export function withSideChecks<T extends Case>(cases: T[], suite: Source): T[] {
  const { document, context } = suite;
  if (!AMONG_EVALS.test(document.path)) return cases;
  const isExcluded = matchingGlobs(context.settings.exclude);
  return FILES.reduce((read, name) => {
    const path = posix.join(document.path, '..', name);
    const text = path === document.path ? undefined : readTextIfAble(context.root, path)?.trim();
    const isSuite = !/\.(?:md|txt)$/.test(name) && HAS_PROMPTS.test(text ?? '');
    return !text || isSuite || lineOfFolders(path).some(isExcluded) ? read : withFile(read, path, text, suite);
  }, cases);
}
