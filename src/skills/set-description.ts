import { isDeepStrictEqual } from 'node:util';
import { isMap, isScalar, parseDocument, stringify } from 'yaml';
import { fileFault } from '../files/fault.js';
import { textOf } from '../files/read-text.js';
import { readFrontmatter } from './frontmatter.js';

const FRONTMATTER = /^(\uFEFF?\s*---[ \t]*\r?\n)((?:.*\r?\n)*?)(?=(?:---|\.\.\.)[ \t]*(?:\r?\n|$))/;
/** The key's line, and the indented lines after it. */
const ENTRY = /^(["']?)description\1[ \t]*:.*(?:(?:\r?\n[ \t]*)*\r?\n[ \t]+\S.*)*/m;

/** Whole lines of a file, from `line`, and what takes their place. Neither ends in a line break. */
export interface Replacement {
  line: number;
  before: string;
  after: string;
}

/** On one line, and in quotes wherever some agent's YAML parser might otherwise read it differently. */
function asValue(description: string, wasQuoted: boolean): string {
  const isPlain =
    /^\p{L}[^:#"]*$/u.test(description) &&
    stringify(description, { lineWidth: 0, version: '1.1' }) === `${description}\n`;
  return isPlain && !wasQuoted ? description : JSON.stringify(description);
}

/** A comment after the value is kept, where the entry is YAML at all. */
function withValue(entry: string, description: string): string {
  const { contents, errors } = parseDocument(entry);
  const value = errors.length === 0 && isMap(contents) ? contents.items[0]?.value : undefined;
  const [start = 0, end = 0] = isScalar(value) ? (value.range ?? []) : [];
  if (start === end) return `${/^[^:]*:/.exec(entry)?.[0]} ${asValue(description, false)}`;
  const [, ofBlock = ''] = /^[|>][-+\d]*([ \t]+#.*)/.exec(entry.slice(start)) ?? [];
  return entry.slice(0, start) + asValue(description, /["']/.test(entry.charAt(start))) + ofBlock + entry.slice(end);
}

/** Such a value goes on in lines that are not indented, which would be left behind. */
function leavesQuoteOpen(entry: string): boolean {
  return /^[^:]*:\s*(?:"(?:[^"\\]|\\.)*|'(?:[^']|'')*)$/s.test(entry);
}

/** A `SKILL.md` with another description and every other byte as it was. Throws `SetupError` where that cannot be done. */
export function setDescription(file: string, text: string, description: string): { text: string } & Replacement {
  const [, opening, keys = ''] = FRONTMATTER.exec(text) ?? [];
  const entry = ENTRY.exec(keys);
  const remedy = 'Give it a "description" in plain UTF-8 frontmatter, between two lines of ---.';
  if (opening === undefined || !entry)
    throw fileFault(file, 'skill-frontmatter', 'It has no description to replace.', remedy);
  const start = opening.length + entry.index;
  const [before, after] = [entry[0], withValue(entry[0], description)];
  const changed = text.slice(0, start) + after + text.slice(start + before.length);
  const [old, now] = [text, changed].map((each) => readFrontmatter(file, textOf(Buffer.from(each))).values);
  if (leavesQuoteOpen(before) || !isDeepStrictEqual(now, { ...old, description })) {
    throw fileFault(file, 'skill-frontmatter', 'Its description cannot be replaced by itself.', remedy);
  }
  return { text: changed, line: text.slice(0, start).split('\n').length, before, after };
}
