import { createContext, Script } from 'node:vm';
import type { TextMatch } from '../suites/check.js';

const PATTERN_LIMIT_MS = 2_000;

// A time-out on a script is the one way to stop a regular expression that backtracks without end.
const search = new Script('text.search(pattern)');
const count = new Script('text.match(pattern)?.length ?? 0');
let scope: { text?: string; pattern?: RegExp } | undefined;

function withinLimit(script: Script, pattern: RegExp, text: string): number {
  scope = Object.assign(scope ?? createContext({}), { text, pattern });
  try {
    return script.runInContext(scope, { timeout: PATTERN_LIMIT_MS });
  } catch {
    throw new Error(
      `The pattern ${pattern} did not finish within ${PATTERN_LIMIT_MS / 1000} s. Remove nested repetition, such as (a+)+.`,
    );
  } finally {
    scope.text = undefined;
  }
}

/** Where the text first matches, or -1. Throws if a pattern is invalid or takes too long. */
export function findMatch(match: TextMatch, text: string): number {
  if ('pattern' in match) return withinLimit(search, new RegExp(match.pattern, match.flags), text);
  return match.ignoreCase ? text.toLowerCase().indexOf(match.contains.toLowerCase()) : text.indexOf(match.contains);
}

/** How many matches there are that do not overlap. Throws as `findMatch`. */
export function countMatches(match: TextMatch, text: string): number {
  if ('pattern' in match) return withinLimit(count, new RegExp(match.pattern, `${match.flags}g`), text);
  const [whole, part] = match.ignoreCase ? [text.toLowerCase(), match.contains.toLowerCase()] : [text, match.contains];
  return whole.split(part).length - 1;
}
