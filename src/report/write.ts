import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { RunRecord } from '../record/run-record.js';
import { renderJUnit } from './junit.js';
import { renderMarkdown } from './markdown.js';

/** Under the 1 MiB past which GitHub drops a step summary, so that the file can serve as one. */
const MARKDOWN_BYTES = 1_000_000;

/** Writes `report.html`, `report.md` and `junit.xml` into the run's folder, which holds the trials' folders. */
export async function writeReports(record: RunRecord, outputFolder: string): Promise<void> {
  await writeFile(join(outputFolder, 'report.md'), renderMarkdown(record, { maxBytes: MARKDOWN_BYTES }));
  await writeFile(join(outputFolder, 'junit.xml'), renderJUnit(record));
}
