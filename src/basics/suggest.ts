import { distance } from 'fastest-levenshtein';

function lettersOf(word: string): string {
  return [...word].sort().join('');
}

/** The edits between two words, where two swapped letters are one slip and not two. */
function slipsBetween(a: string, b: string): number {
  const edits = distance(a, b);
  return edits === 2 && lettersOf(a) === lettersOf(b) ? 1 : edits;
}

/** The known word that `typed` is most likely a slip for, if any is close enough. */
export function nearest(typed: string, known: Iterable<string>): string | undefined {
  let best: string | undefined;
  let fewest = Math.max(1, Math.floor(typed.length / 3)) + 1;
  for (const word of known) {
    if (Math.abs(word.length - typed.length) >= fewest) continue;
    const slips = slipsBetween(typed.toLowerCase(), word.toLowerCase());
    if (slips < fewest) [best, fewest] = [word, slips];
  }
  return best;
}
