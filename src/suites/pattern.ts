import { messageOf } from '../basics/problem.js';
import type { TextMatch } from './check.js';

const PYTHON_SPELLINGS: Record<string, string> = {
  '\\A': '(?<![^])',
  '\\Z': '(?![^])',
  '\\z': '(?![^])',
  '(?P<': '(?<',
};

/** Reads a regular expression as Python and Go also write it, or says why it is not one. */
export function readPattern(written: string, flags = ''): TextMatch | { fault: string } {
  const [prefix = ''] = /^(?:\(\?[ims]+\))+/.exec(written) ?? [];
  const pattern = written
    .slice(prefix.length)
    .replace(/\(\?P=(\w+)\)|\(\?P<|\\./g, (part, name) => (name ? `\\k<${name}>` : (PYTHON_SPELLINGS[part] ?? part)));
  // Without `u`, JavaScript reads `\p{L}` as the letters p, {, L and }.
  const unicode = /\\p\{/i.test(pattern) ? 'u' : '';
  const allFlags = [...new Set(`${prefix}${flags}`.match(/[ims]/g))].sort().join('') + unicode;
  try {
    new RegExp(pattern, allFlags);
    return { pattern, flags: allFlags };
  } catch (error) {
    return { fault: messageOf(error) };
  }
}
