import { mkdir, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { messageOf } from '../basics/problem.js';
import { journalRun } from '../journal/record-run.js';
import type { Settings } from '../options/schema.js';
import type { RunRecord } from '../record/run-record.js';
import { renderMarkdown, SUMMARY_BYTES } from '../report/markdown.js';
import { writeReports } from '../report/write.js';
import { writeRecord } from '../run/output.js';

async function writeSummary(file: string, record: RunRecord): Promise<void> {
  await mkdir(dirname(file), { recursive: true });
  await writeFile(file, renderMarkdown(record, { maxBytes: SUMMARY_BYTES }));
}

/** Journals a decided run and writes its record and reports. A file that cannot be written changes no verdict. */
export async function conclude(
  decided: RunRecord,
  settings: Settings,
  output: string,
  warn: (text: string) => void,
): Promise<RunRecord> {
  const { notes } = await journalRun(decided, settings);
  const record = { ...decided, notes: [...decided.notes, ...notes] };
  const failed = (what: string) => (error: unknown) => warn(`${what} could not be written: ${messageOf(error)}`);
  await writeRecord(output, record).catch(failed('The run record'));
  if (settings.summary) await writeSummary(settings.summary, record).catch(failed('The summary'));
  await writeReports(record, output).catch(failed('The report'));
  return record;
}
