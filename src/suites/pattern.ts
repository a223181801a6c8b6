import { messageOf } from '../basics/problem.js';
import { tryOr } from '../basics/try-or.js';
import type { TextMatch } from './check.js';

const PYTHON_SPELLINGS: Record<string, string> = {
  '\\A': '(?<![^])',
  '\\Z': '(?![^])',
  '\\z': '(?![^])',
  '(?P<': '(?<',
};

const POSIX_CLASSES: Record<string, string> = {
  alnum: '0-9A-Za-z',
  alpha: 'A-Za-z',
  blank: ' \\t',
  digit: '0-9',
  lower: 'a-z',
  punct: '!-/:-@\\[-`{-~',
  space: '\\s',
  upper: 'A-Z',
  word: '\\w',
  xdigit: '0-9A-Fa-f',
};

/** Not every Node knows `(?i:…)`. Around a whole pattern it is the same as a leading `(?i)`. */
function withLeadingFlags(written: string): string {
  const [, flags, inner = ''] = /^\(\?([ims]+):([\s\S]*)\)$/.exec(written) ?? [];
  // What is no pattern by itself, as in `(?i:a)|(b)`, has a bracket that closes the first.
  return flags && tryOr(() => new RegExp(inner), undefined) ? `(?${flags})${inner}` : written;
}

/** Reads a regular expression as Python and Go also write it, or says why it is not one. */
export function readPattern(given: string, flags = ''): TextMatch | { fault: string } {
  const written = withLeadingFlags(given);
  const [prefix = ''] = /^(?:\(\?[ims]+\))+/.exec(written) ?? [];
  const pattern = written
    .slice(prefix.length)
    // Each branch often repeats the flags that the whole pattern has.
    .replace(/\\.|\(\?([ims]+)\)/g, (part, own) => (own && prefix.includes(own) ? '' : part))
    .replace(/\[:([a-z]+):\]/g, (part, name) => (Object.hasOwn(POSIX_CLASSES, name) && POSIX_CLASSES[name]) || part)
    .replace(/\\x(?=\{[\da-f]+\})|\\./gi, (part, at, whole) => (part === '\\x' && whole[at + 2] === '{' ? '\\u' : part))
    .replace(/\(\?P=(\w+)\)|\(\?P<|\\./g, (part, name) => (name ? `\\k<${name}>` : (PYTHON_SPELLINGS[part] ?? part)));
  // Without `u`, JavaScript reads `\p{L}` as the letters p, {, L and }.
  const unicode = /\\[pu]\{/i.test(pattern) || flags.includes('u') ? 'u' : '';
  const allFlags = [...new Set(`${prefix}${flags}`.match(/[ims]/g))].sort().join('') + unicode;
  try {
    new RegExp(pattern, allFlags);
    return { pattern, flags: allFlags };
  } catch (error) {
    return { fault: messageOf(error) };
  }
}
