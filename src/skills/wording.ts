const FILLER = new Set(
  `a about after all also an and any are as at be been but by can could do does for from get has have how i if in into
  is it its just like me more my need no not of on one or our please should so some that the their them then there
  these they this to up us use used user users using want wants was we what when where which while who why will with
  would you your skill`.split(/\s+/),
);

function stem(word: string): string {
  return word.length > 4 ? word.replace(/(?:ing|ed|es|e|s)$/, '') : word.replace(/(?<=...)s$/, '');
}

/** The distinct words that carry a text's meaning, lower-cased and roughly stemmed. */
export function wordsOf(text: string): Set<string> {
  const words = text.toLowerCase().match(/[\p{L}\p{N}]{2,}/gu) ?? [];
  return new Set(words.filter((word) => !FILLER.has(word)).map(stem));
}

export function sharedWords(a: ReadonlySet<string>, b: ReadonlySet<string>): number {
  let shared = 0;
  for (const word of a) if (b.has(word)) shared++;
  return shared;
}

/** From 0, no word in common, to 1, the same words (the Jaccard index). */
export function similarity(a: ReadonlySet<string>, b: ReadonlySet<string>): number {
  const shared = sharedWords(a, b);
  return shared === 0 ? 0 : shared / (a.size + b.size - shared);
}
