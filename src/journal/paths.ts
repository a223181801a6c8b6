import { posix } from 'node:path';

export const JOURNAL_FILE = 'runs.jsonl';
export const TABLE_FILE = 'README.md';
export const DATA_BRANCH = 'skill-evals/journal';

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
