import * as z from 'zod';
import { isObject } from '../../basics/json.js';
import { flag, listOf, numeric, text } from '../../files/values.js';
import { patternAt } from '../assertions.js';
import type { Predicate } from '../check.js';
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
  const common = { field: entry.field, negate: entry.negate };
  const ignoreCase = entry.flags.includes('i');
  switch (entry.type) {
    case 'regex':
      return { ...common, test: 'matches', all: patternAt(source, entry.pattern ?? '', entry.flags) };
    case 'contains':
      return { ...common, test: 'matches', all: [{ contains: entry.substring ?? '', ignoreCase }] };
    case 'contains_all':
      return {
        ...common,
        test: 'matches',
        all: (entry.substrings ?? []).map((contains) => ({ contains, ignoreCase })),
      };
    case 'empty':
      return { ...common, test: 'empty' };
    case 'non_empty':
      return { ...common, test: 'non-empty' };
    case 'field_true':
      return { ...common, test: 'true' };
    case 'max_length':
      return { ...common, test: 'max-length', max: entry.max ?? 0 };
    case 'judge':
      return { ...common, test: 'judged', rubric: entry.rubric ?? '' };
    default:
      return undefined;
  }
}
