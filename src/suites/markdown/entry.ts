// One case of a Markdown file, in the keys that a hand-written JSON file would have.
import { rubricCheck } from '../rubric.js';
import { expectationsIn, saysWhetherItFires } from '../spelling/entries.js';
import { type KeyMapping, linesToPaste, mappedMeaningOf, meaningOf } from '../spelling/meanings.js';
import { type Field, textIn, valueIn } from './fields.js';
import { promptIn } from './prompt.js';

export interface MarkdownEntry {
  line: number;
  /** The headings that it lies under, its own last. */
  headings: string[];
  keys: Record<string, unknown>;
  /** Why it cannot be told what is meant. */
  doubt?: { message: string; remedy: string };
}

const OF_SCORES = /^(?:scor(?:e|ing)|grading|evaluation)(?:_|$)/;
const UNLABELLED = 'unlabelled';

export function expectsSomething(keys: object, mapping: KeyMapping): boolean {
  return expectationsIn(keys, mapping).length > 0 || saysWhetherItFires(keys, mapping);
}

/** `given` has the keys that the case has besides, from frontmatter or from the list that it is in. */
export function entryOf(
  fields: Field[],
  mapping: KeyMapping,
  given: Record<string, unknown> = {},
): Pick<MarkdownEntry, 'keys' | 'doubt'> {
  const keys: Record<string, unknown> = Object.assign(Object.create(null), given);
  const doubts: NonNullable<MarkdownEntry['doubt']>[] = [];
  const asks = (key: string): boolean => meaningOf(key, mapping) === 'prompt';
  const hasPrompt = [...Object.keys(given), ...fields.map(({ key }) => key)].some(asks);
  for (const field of fields) {
    const isPrompt = field.key === '' && !hasPrompt && field.parts.some(({ kind }) => kind === 'quote');
    const key = isPrompt ? 'prompt' : field.key || UNLABELLED;
    const meaning = meaningOf(key, mapping);
    const isWords = meaning === 'prompt' || (meaning === 'follow_ups' && field.parts[0]?.kind !== 'list');
    const words = isWords ? promptIn({ ...field, key: isPrompt ? '' : key }) : undefined;
    // A form has blanks for whoever runs it.
    if (/^_{2,}$/.test(textIn(field))) continue;
    if (meaning === 'note') keys[`_${key}`] = textIn(field);
    else if (key in keys)
      doubts.push({ message: `The label "${key}" is here twice.`, remedy: 'Give each case a heading.' });
    else if (isWords && words === undefined) {
      keys[key] = textIn(field);
      const remedy = 'Put the whole message, and nothing else, in a block quote.';
      doubts.push({ message: `It is not clear that "${key}" holds the user's own words.`, remedy });
    } else if (meaning === 'setup' || (key === UNLABELLED && !meaning)) {
      const remedy = `Map it to "note" if it is one. To say it to the agent before the prompt, ${linesToPaste(key, 'context')}`;
      doubts.push({ message: `The ${key} text may describe set-up, and cannot be read.`, remedy });
    } else if (OF_SCORES.test(key) && !mappedMeaningOf(key, mapping))
      keys.grading_criteria = rubricCheck(textIn(field));
    else keys[key] = words ?? valueIn(field);
  }
  if (!Object.keys(keys).some(asks))
    doubts.unshift({ message: 'No prompt can be told here.', remedy: 'Label it "Prompt:".' });
  if (!expectsSomething(keys, mapping))
    doubts.push({ message: 'Nothing is expected here.', remedy: 'List the checks under "Expected:".' });
  return { keys: { ...keys }, doubt: doubts[0] };
}
