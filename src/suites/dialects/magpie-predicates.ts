import * as z from 'zod';
import { isObject } from '../../basics/json.js';
import { flag, listOf, numeric, text } from '../../files/values.js';
import { patternAt } from '../assertions.js';
import type { Predicate, TextMatch } from '../check.js';
import type { Source } from '../source.js';

const predicateSchema = z.object({
  type: text,
  field: z.string().optional(),
  negate: flag.default(false),
  flags: z.string().default(''),
  pattern: z.string().optional(),
  substring: z.string().optional(),
  substrings: listOf(text).optional(),
  max: numeric(z.number().min(0)).optional(),
  rubric: text.optional(),
});
type PredicateEntry = z.output<typeof predicateSchema>;

const OPERANDS = new Map<string, keyof PredicateEntry>([
  ['regex', 'pattern'],
  ['contains', 'substring'],
  ['contains_all', 'substrings'],
  ['max_length', 'max'],
  ['judge', 'rubric'],
]);

/** Reads `assertions.json`. A predicate of a type that is not known maps to that type's name. */
export function readPredicates(file: Source): Map<string, Predicate | string> {
  if (!isObject(file.value)) file.error('invalid-value', 'The file must be an object of keys and predicates.');
  const keys = Object.keys(isObject(file.value) ? file.value : {}).filter((key) => /^(?:has|mention)_/.test(key));
  return new Map(
    keys.flatMap((key) => {
      const source = file.at(key);
      const entry = source.read(predicateSchema, ['description', 'comment', 'note']);
      const operand = entry && OPERANDS.get(entry.type);
      if (operand && entry[operand] === undefined)
        source.error('missing-key', `${key} has no "${operand}".`, 'Add it.');
      return entry ? [[key, predicateOf(source, entry) ?? entry.type]] : [];
    }),
  );
}

function predicateOf(source: Source, entry: PredicateEntry): Predicate | undefined {
  const { field, negate, flags, pattern = '', substring = '', substrings = [], max = 0, rubric = '' } = entry;
  const containing = (contains: string): TextMatch => ({ contains, ignoreCase: flags.includes('i') });
  switch (entry.type) {
    case 'regex':
      return { field, negate, test: 'matches', all: patternAt(source, pattern, flags) };
    case 'contains':
      return { field, negate, test: 'matches', all: [containing(substring)] };
    case 'contains_all':
      return { field, negate, test: 'matches', all: substrings.map(containing) };
    case 'empty':
      return { field, negate, test: 'empty' };
    case 'non_empty':
      return { field, negate, test: 'non-empty' };
    case 'field_true':
      return { field, negate, test: 'true' };
    case 'max_length':
      return { field, negate, test: 'max-length', max };
    case 'judge':
      return { field, negate, test: 'judged', rubric };
    default:
      return undefined;
  }
}
