import { distance } from 'fastest-levenshtein';

/** The known word that `typed` is most likely a slip for, if any is close enough. */
export function nearest(typed: string, known: Iterable<string>): string | undefined {
  let best: string | undefined;
  let bestDistance = Math.max(1, Math.floor(typed.length / 3)) + 1;
  for (const word of known) {
    if (Math.abs(word.length - typed.length) >= bestDistance) continue;
    const apart = distance(typed.toLowerCase(), word.toLowerCase());
    if (apart < bestDistance) [best, bestDistance] = [word, apart];
  }
  return best;
}
