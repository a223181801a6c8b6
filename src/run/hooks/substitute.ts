import { literalPattern } from '../../basics/literal-pattern.js';
import type { Case } from '../../suites/case.js';
import type { Check, TextMatch } from '../../suites/check.js';
import type { Conversation } from '../../suites/conversation.js';

type Values = Record<string, string>;

/** In one pass, so that a value is never read as a placeholder. */
function fill(text: string, values: Values, escaped = (value: string): string => value): string {
  return text.replace(/\{([^{}]+)\}/g, (whole, name) =>
    Object.hasOwn(values, name) ? escaped(values[name] ?? '') : whole,
  );
}

function fillMatch(match: TextMatch, values: Values): TextMatch {
  if ('contains' in match) return { ...match, contains: fill(match.contains, values) };
  return { ...match, pattern: fill(match.pattern, values, literalPattern) };
}

function fillCheck(check: Check, values: Values): Check {
  switch (check.kind) {
    case 'output':
    case 'logs':
    case 'text':
      return { ...check, match: fillMatch(check.match, values) };
    case 'file':
      return { ...check, path: fill(check.path, values), match: check.match && fillMatch(check.match, values) };
    case 'glob': {
      const globs = check.globs.map((glob) => fill(glob, values));
      return { ...check, globs, match: check.match && fillMatch(check.match, values) };
    }
    case 'group':
      return { ...check, checks: check.checks.map((each) => fillCheck(each, values)) };
    case 'json':
    case 'json-schema':
      return { ...check, file: check.file && fill(check.file, values) };
    case 'command':
      return { ...check, run: fill(check.run, values) };
    default:
      return check;
  }
}

function fillConversation(conversation: Conversation, values: Values): Conversation {
  if (conversation.kind === 'simulated') return { ...conversation, goal: fill(conversation.goal, values) };
  const fillAny = (text?: string): string | undefined => text && fill(text, values);
  const turns = conversation.turns.map((turn) => ({
    ...turn,
    user: fillAny(turn.user),
    expect: turn.expect.map((each) => ({ ...each, contains: fillAny(each.contains), path: fillAny(each.path) })),
  }));
  return { ...conversation, turns };
}

/** Puts hooks' values in place of `{name}` in what the user says and the mechanical checks. Other braces stay. */
export function substitute(testCase: Case, values: Values): Case {
  const checks = testCase.checks.map((check) => fillCheck(check, values));
  const conversation = testCase.conversation && fillConversation(testCase.conversation, values);
  return { ...testCase, prompt: fill(testCase.prompt, values), checks, conversation };
}
