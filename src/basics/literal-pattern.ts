/** A regular expression's source that matches just this text, with or without the `u` flag. */
export function literalPattern(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
}

/** Matches a whole text, where `*` stands for any part of it. */
export function wildcardPattern(text: string): RegExp {
  return new RegExp(`^${text.split('*').map(literalPattern).join('.*')}$`, 's');
}
