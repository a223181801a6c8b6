import { createWriteStream } from 'node:fs';
import { rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import type { RunRecord } from '../record/run-record.js';
import { renderHtml } from './html/render-html.js';
import { renderJUnit } from './junit.js';
import { renderMarkdown, SUMMARY_BYTES } from './markdown.js';

/** A run's folder may be a download, so a symlink in the file's place is replaced and never written through. */
export async function replaceFile(file: string, pieces: Iterable<string>): Promise<void> {
  await rm(file, { force: true });
  await pipeline(pieces, createWriteStream(file, { flags: 'wx', highWaterMark: 1 << 20 }));
}

/** `file` is in the run's folder. */
export function writeHtml(record: RunRecord, file: string): Promise<void> {
  return replaceFile(file, renderHtml(record, dirname(file)));
}

/** Writes `report.html`, `report.md` and `junit.xml` into the run's folder, which holds the trials' folders. */
export async function writeReports(record: RunRecord, outputFolder: string): Promise<void> {
  await replaceFile(join(outputFolder, 'report.md'), [renderMarkdown(record, { maxBytes: SUMMARY_BYTES })]);
  await replaceFile(join(outputFolder, 'junit.xml'), [renderJUnit(record)]);
  await writeHtml(record, join(outputFolder, 'report.html'));
}
