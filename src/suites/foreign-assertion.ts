import * as z from 'zod';
import { text } from '../files/values.js';
import { readPattern } from './pattern.js';

const words = z.string().optional().catch(undefined);

/** The keys that other tools give an assertion. */
export const foreignSchema = z.object({
  description: words,
  check: words,
  assertion: words,
  criterion: words,
  name: words,
  type: words,
  pattern: words,
  phrase: words,
  value: z.unknown().optional(),
  path: words,
  target: words,
});
type Foreign = z.output<typeof foreignSchema> & { file?: string };

interface Translation {
  file?: string;
  contains?: string;
  matches?: string;
  ignore_case?: boolean;
  not: boolean;
}

const TEXT_TYPE = /^(?:contains?|contains?_(?:phrase|text|string)|includes?|absence|absent)$/;
const PATTERN_TYPE = /^(?:regexp?|match(?:es)?|pattern|(?:contains?|regex|matches)_(?:pattern|regex|match))$/;

export function foreignSentence({ description, check, assertion, criterion, name }: Foreign): string | undefined {
  return [description, check, assertion, criterion, name].find((each) => each?.trim());
}

/** The same check in our own keys. A `type` makes an assertion mechanical only when it comes with an operand. */
export function translate({ type = '', pattern, phrase, value, ...place }: Foreign): Translation | undefined {
  const parts = type.toLowerCase().split(/[\s_-]+/);
  const not = parts.some((part) => ['not', 'no', 'absence', 'absent'].includes(part));
  const verb = parts.filter((part) => !['not', 'no', 'does', 'must', 'output', 'file'].includes(part)).join('_');
  // A `target` is as often "output" as a path.
  const file = place.file ?? place.path ?? (place.target?.includes('.') ? place.target : undefined);
  // A glob, or a test of some file that is not named, is left to the judge.
  if (file ? file.includes('*') : parts.includes('file')) return undefined;
  if (/^exists?$/.test(verb)) return file ? { file, not } : undefined;
  const operand = pattern || phrase || text.safeParse(value).data;
  if (!operand) return undefined;
  const isPattern = PATTERN_TYPE.test(verb) || (TEXT_TYPE.test(verb) && pattern && !('fault' in readPattern(pattern)));
  if (isPattern) return { file, matches: operand, not };
  return TEXT_TYPE.test(verb) ? { file, contains: operand, ignore_case: true, not } : undefined;
}
