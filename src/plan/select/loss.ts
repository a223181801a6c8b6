import type { Problem } from '../../basics/problem.js';
import type { Skill } from '../../skills/skill.js';
import type { SuiteCase } from '../../suites/suite-case.js';

/** Something that the base evaluated, that is still in the tree, and that the head would not evaluate. */
export interface Dropped {
  /** Where it is on the head. */
  file: string;
  line?: number;
  /** Why, and what to do in the same change. */
  message: string;
  /** Its skill on the base. */
  skill?: Skill;
  /** The base's cases that it takes with it. */
  cases: SuiteCase[];
}

export const MANIFEST = /(?:^|\/)(?:marketplace|plugin)\.json$/;

export const sentenceOf = ({ message, remedy }: Problem): string => [message, remedy].filter(Boolean).join(' ');

/** A text's words in their order, which are the same however a format quotes, escapes or folds it. */
function plainly(text: string): string {
  const unescaped = text
    .replace(/\\u([\da-f]{4})/gi, (_, code: string) => String.fromCharCode(Number.parseInt(code, 16)))
    .replace(/\\[nrt]/g, ' ');
  return ` ${unescaped.replace(/[^\p{L}\p{N}]+/gu, ' ').trim()} `;
}

/** Tells whether the text holds a phrase. Only its first line counts, since a dialect may add to a prompt. */
export function writtenIn(text: string): (phrase: string) => boolean {
  const whole = plainly(text);
  return (phrase) => {
    const start = plainly(phrase.trim().split('\n', 1)[0] ?? '');
    return start.trim() !== '' && whole.includes(start);
  };
}
