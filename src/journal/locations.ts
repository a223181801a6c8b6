import { isAbsolute, posix, relative, resolve, sep } from 'node:path';

export const JOURNAL_FILE = 'runs.jsonl';
export const TABLE_FILE = 'README.md';
export const DATA_BRANCH = 'skill-evals/journal';
export const UNION_ATTRIBUTE = `${JOURNAL_FILE} text eol=lf merge=union`;

export function isJournal(path: string): boolean {
  return posix.basename(path) === JOURNAL_FILE;
}

/** The file that holds a journal's history table. */
export function tableFileOf(journal: string): string {
  return posix.join(posix.dirname(journal), TABLE_FILE);
}

/** Lines for one journal, whose path is relative to the root. */
export interface Addition {
  path: string;
  lines: string[];
}

/** `path` relative to the root with forward slashes, or undefined if it lies outside. */
export function insideRoot(root: string, path: string): string | undefined {
  const inside = relative(root, resolve(root, path));
  const segments = inside.split(sep);
  return isAbsolute(inside) || segments[0] === '..' ? undefined : segments.join('/');
}

/** A suite's own journal, unless the `journal` option names one for all. */
export function journalOf(suite: { journal: string }, root: string, option: boolean | string): string {
  return typeof option === 'string' ? (insideRoot(root, option) ?? option) : suite.journal;
}
