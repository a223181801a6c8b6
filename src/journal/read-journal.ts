import { existsSync } from 'node:fs';
import { basename, dirname, resolve } from 'node:path';
import { SetupError } from '../basics/problem.js';
import { withLines } from './journal-files.js';
import { type Journal, parseJournal } from './read.js';
import { byTime } from './record.js';

/** Reads a `runs.jsonl`, oldest record first. Rejects with `SetupError` if there is no such plain file. */
export async function readJournal(file: string): Promise<Journal> {
  if (existsSync(file)) return readJournalIn(dirname(resolve(file)), basename(file), file);
  throw SetupError.of('no-journal', `There is no journal at ${file}.`, "Give the path of a suite's runs.jsonl.");
}

/** `path` is relative to `root`, and problems call it `name`. */
export async function readJournalIn(root: string, path: string, name = path): Promise<Journal> {
  const { records, problems } = await withLines(root, path, (lines) => parseJournal(lines, name));
  return { records: records.sort(byTime), problems };
}
