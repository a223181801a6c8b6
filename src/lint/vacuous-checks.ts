import { posix } from 'node:path';
import { groupBy } from '../basics/group-by.js';
import { isObject } from '../basics/json.js';
import { isUnder } from '../basics/paths.js';
import { messageOf, type Problem } from '../basics/problem.js';
import { readTextIfAble } from '../files/read-text.js';
import { findMatch } from '../grade/find-match.js';
import type { Case, Project, Suite } from '../suites/case.js';
import { type Check, type CheckOf, singleChecks, type TextMatch } from '../suites/check.js';

// A pattern that matches all three is taken to match anything. `^$` and `\S` do not.
const ANY_TEXT = ['', 'q', 'Zz 09\n§ é.'];

/** Warns of checks that cannot fail, and of cases that test nothing. */
export function lintChecks(project: Project, suite: Suite): Problem[] {
  const place = { level: 'warning', file: suite.path, skill: suite.skill?.path } as const;
  if (suite.cases.length === 0) {
    return [{ ...place, code: 'empty-suite', message: 'This suite has no cases.', remedy: 'Add some, or remove it.' }];
  }
  return suite.cases.flatMap((each): Problem[] => {
    const at = { ...place, file: each.file ?? suite.path, line: each.line, caseId: each.id };
    if (!each.trigger && !each.conversation && each.checks.length === 0 && !each.fault) {
      const remedy = 'Add "should_trigger", "assertions" or "expected_output".';
      return [{ ...at, code: 'nothing-expected', message: `Case ${each.id} expects nothing.`, remedy }];
    }
    return singleChecks(each.checks).flatMap((check): Problem[] => {
      try {
        const why = whyVacuous(project, each, check);
        const message = `A check of case ${each.id} cannot fail: ${why}.`;
        return why ? [{ ...at, code: 'cannot-fail', message, remedy: 'Check for what only a good run would do.' }] : [];
      } catch (error) {
        return [{ ...at, code: 'slow-pattern', message: messageOf(error) }];
      }
    });
  });
}

/** Throws where a pattern does not finish. */
function whyVacuous(project: Project, each: Case, check: Check): string | undefined {
  if ('negate' in check && check.negate) return undefined;
  switch (check.kind) {
    case 'output':
    case 'logs':
    case 'text':
      return check.times === undefined && 'pattern' in check.match && matchesAnything(check.match)
        ? `/${check.match.pattern}/ matches any text`
        : undefined;
    case 'file':
      return isSeeded(project, each, check) ? `${check.path} is already among its fixtures` : undefined;
    case 'json':
      return isEmpty(check.fields) ? 'it names no JSON field' : undefined;
    case 'answer':
      return isEmpty(check.expected) ? 'expected.json names no field' : undefined;
    case 'tool-order':
      return check.names.length === 0 ? 'it names no tool' : undefined;
    case 'command':
      if (check.exit || check.stdout || check.stderr) return undefined;
      return /^\s*(?:true|:|exit 0)\s*$|(?:\|\||;) *(?:true|:|exit 0) *$/.test(check.run)
        ? 'its command always succeeds'
        : undefined;
    default:
      return undefined;
  }
}

function isEmpty(value: unknown): boolean {
  return isObject(value) && Object.keys(value).length === 0;
}

function matchesAnything(match: Extract<TextMatch, { pattern: string }>): boolean {
  // Most patterns start with a letter that must be there, and compiling them costs more than the rest of the lint.
  if (/^\w(?![*?{])[^|]*$/.test(match.pattern)) return false;
  // A guarded search starts a thread. On empty text only many or counted groups can be slow, and most patterns fail there.
  const isTame = match.pattern.length < 200 && match.pattern.split('(').length <= 4 && !match.pattern.includes('){');
  if (isTame && !new RegExp(match.pattern, match.flags).test('')) return false;
  return ANY_TEXT.every((text) => findMatch(match, text) >= 0);
}

function isSeeded({ root, files }: Project, each: Case, { path, match }: CheckOf<'file'>): boolean {
  const isNamed = (staged: string): boolean => staged === path || staged.endsWith(`/${path}`);
  const satisfies = (content: () => string): boolean => !match || findMatch(match, content()) >= 0;
  const name = posix.basename(path);
  return [...each.overlays, ...each.fixtures].some((seed) => {
    if (seed.kind === 'text') return isNamed(seed.to) && satisfies(() => seed.content);
    const { from, to } = seed.kind === 'copy' ? seed : { from: '.', to: '.' };
    const sources = [from, ...(filesByName(files).get(name) ?? [])].filter((file) => isUnder(file, from));
    return sources.some((file) => {
      const isFile = filesByName(files).get(posix.basename(file))?.includes(file);
      return (
        isFile &&
        isNamed(posix.join(to, posix.relative(from, file))) &&
        satisfies(() => readTextIfAble(root, file) ?? '')
      );
    });
  });
}

const indexes = new WeakMap<string[], Map<string, string[]>>();

function filesByName(files: string[]): Map<string, string[]> {
  const known = indexes.get(files);
  if (known) return known;
  const index = groupBy(files, (file) => posix.basename(file));
  indexes.set(files, index);
  return index;
}
