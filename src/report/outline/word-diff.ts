import { diffArrays } from 'diff';
import { oneLine } from '../../basics/plain-text.js';
import type { Line, Span } from './blocks.js';

const MOST_CHARACTERS = 1100;

/** One text, with the words that were removed from it and added to it. */
export function wordDiff(before: string, after: string): Line {
  const wordsOf = (text: string): string[] => oneLine(text, MOST_CHARACTERS).split(' ').filter(Boolean);
  return diffArrays(wordsOf(before), wordsOf(after)).flatMap(({ value, added, removed }, at): Span[] => {
    const text = value.join(' ');
    return [at > 0 ? ' ' : '', added ? { added: text } : removed ? { removed: text } : text];
  });
}
