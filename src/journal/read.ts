import { existsSync } from 'node:fs';
import { basename, dirname, resolve } from 'node:path';
import * as z from 'zod';
import { checkArgument } from '../basics/argument.js';
import { isObject, parseJson } from '../basics/json.js';
import { type Problem, SetupError } from '../basics/problem.js';
import { withLines } from './journal-files.js';
import { byTime, type JournalRecord, recordSchema, SCHEMA } from './record.js';

/** A line that holds a JSON object, of this schema or another. */
export interface JournalLine {
  number: number;
  text: string;
  value: Record<string, unknown>;
}

export interface Journal {
  /** Each record once. */
  records: JournalRecord[];
  /** One for each line that was left out. */
  problems: Problem[];
}

interface ReadOptions {
  onBad?(number: number): void;
  /** Leaves out what a table does not show, where that saves time. Damage in the part left out goes unseen. */
  summaries?: boolean;
}

/** A journal's text, or its lines. */
export type JournalText = string | Iterable<string>;

function parseObject(text: string): JournalLine['value'] | undefined {
  const value = parseJson(text);
  return isObject(value) ? value : undefined;
}

/**
 * Parses only the start of a line, which has all that a table shows and a quarter of the bytes. Undefined for a line
 * that has another layout, is cut short, or runs into another record.
 */
function summaryOf(line: string): string | undefined {
  const cut = line.indexOf(',"agent":');
  const isWhole = line.endsWith('}}}]}') && !line.includes('{"schema":', cut);
  return cut >= 0 && isWhole ? `${line.slice(0, cut)}}` : undefined;
}

/** Skips blank lines, and gives the number of any other that is not a JSON object to `onBad`. */
export function* linesIn(journal: JournalText, { onBad, summaries }: ReadOptions = {}): Generator<JournalLine> {
  let number = 0;
  for (const line of typeof journal === 'string' ? journal.split('\n') : journal) {
    number++;
    // This also takes off a carriage return and a byte-order mark.
    const text = line.trim();
    const summary = summaries && summaryOf(text);
    const brief = summary && parseObject(summary);
    if (summary && brief && 'id' in brief && 'notes' in brief) {
      yield { number, text: summary, value: brief };
      continue;
    }
    const value = text && parseObject(text);
    if (value) yield { number, text, value };
    else if (text) onBad?.(number);
  }
}

function sorted(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(sorted);
  if (typeof value !== 'object' || value === null) return value;
  const entries = Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1));
  return Object.fromEntries(entries.map(([key, inner]) => [key, sorted(inner)]));
}

/** Equal for lines that say the same, however they are spaced and their keys are ordered. */
export function contentOf(line: JournalLine): string {
  return JSON.stringify(sorted(line.value));
}

/** Equal for two copies of one record. Magpie's lines have no id. */
function identityOf(line: JournalLine): string {
  return typeof line.value.id === 'string' ? line.value.id : contentOf(line);
}

function isNewer({ value: { schema } }: JournalLine): boolean {
  return typeof schema === 'number' && schema > SCHEMA;
}

/** Whether a line is a record, of this schema or a newer one. */
export function isRecordLine(line: JournalLine): boolean {
  return isNewer(line) || recordSchema.safeParse(line.value).success;
}

/** Reads what it can, and names each line that it cannot. */
export function parseJournal(text: JournalText, file: string, { summaries }: ReadOptions = {}): Journal {
  const journal: Journal = { records: [], problems: [] };
  const bad = (line: number, why: string): void => {
    const remedy = 'Mend the line or delete it: each line is one whole record.';
    journal.problems.push({ level: 'error', code: 'journal-line', file, line, message: `This line ${why}.`, remedy });
  };
  const seen = new Set<string>();
  for (const line of linesIn(text, { summaries, onBad: (number) => bad(number, 'is not a JSON object') })) {
    if (isNewer(line)) {
      const message = `This line has schema ${line.value.schema}, which is newer than this version reads, and was left out.`;
      const remedy = 'Upgrade skill-evals.';
      journal.problems.push({ level: 'warning', code: 'journal-newer', file, line: line.number, message, remedy });
      continue;
    }
    const { value } = line;
    // Parsing would copy each record, which a table has no need of.
    const { data, error } = summaries && recordSchema.validate(value) ? { data: value } : recordSchema.safeParse(value);
    if (!data) {
      const keys = (error?.issues ?? []).map(({ path }) => `\`${path.join('.')}\``);
      bad(line.number, `has a missing or wrong ${keys.join(', ')}`);
    } else if (seen.size < seen.add(data.id ?? line.text).size) journal.records.push(data);
  }
  return journal;
}

/** The lines of `incoming` whose records `journal` lacks, each once. Lines that are no record stay behind. */
export function unseenLines(journal: string, incoming: string): string[] {
  const seen = new Set(Array.from(linesIn(journal), identityOf));
  return [...linesIn(incoming)]
    .filter((line) => isRecordLine(line) && seen.size < seen.add(identityOf(line)).size)
    .map((line) => line.text);
}

/** Reads a `runs.jsonl`, oldest record first. Rejects with `SetupError` if there is no such plain file. */
export async function readJournal(file: string): Promise<Journal> {
  checkArgument('file', file, z.string("Give the path of a suite's runs.jsonl, as a string."));
  if (existsSync(file)) return readJournalIn(dirname(resolve(file)), basename(file), file);
  throw SetupError.of('no-journal', `There is no journal at ${file}.`, "Give the path of a suite's runs.jsonl.");
}

/** `path` is relative to `root`, and problems call it `name`. */
export async function readJournalIn(root: string, path: string, name = path): Promise<Journal> {
  const { records, problems } = await withLines(root, path, (lines) => parseJournal(lines, name));
  return { records: records.sort(byTime), problems };
}
