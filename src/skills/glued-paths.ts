// A path in prose may touch the rest of its sentence: a dash, a curly quote, emphasis, or a language with no spaces.

const UNSPACED = String.raw`[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}]`;
const MAY_BE_GLUED = /\P{ASCII}|_\.|\.\w{1,10}_/u;
const PUNCTUATION = /(?!\p{ASCII})[\p{P}\p{S}]/gu;
const EMPHASIS = /(?<![\w/])_{1,2}(?=\.\.?\/|\$)|(?<=\.[a-z\d]{1,10})_{1,2}(?![\w/])/gi;
/** After a file's ending, and before `../`. */
const AT_ENDS = new RegExp(String.raw`(?<=\.[a-zA-Z\d]{1,10})(?=${UNSPACED})|(?<=${UNSPACED})(?=\.\.?/)`, 'gu');
const BEFORE_LATIN = new RegExp(String.raw`(?<=${UNSPACED})(?=\w)`, 'gu');

/** The other ways to read a word, each with spaces where a path in it may start or end. */
export function partedReadings(word: string): string[] {
  if (!/[./]/.test(word) || !MAY_BE_GLUED.test(word)) return [];
  const atEnds = word.replace(PUNCTUATION, ' ').replace(EMPHASIS, ' ').replace(AT_ENDS, ' ');
  return [...new Set([atEnds, atEnds.replace(BEFORE_LATIN, ' ')])].filter((reading) => reading !== word);
}

/** The text, and then those readings of its words. A file's name may hold any such character, so both count. */
export function withPartedPaths(text: string): string {
  return MAY_BE_GLUED.test(text) ? [text, ...text.split(/\s+/).flatMap(partedReadings)].join(' ') : text;
}
