// The reports as text, for programs. Each equals the file that a run writes.
import { existsSync, statSync } from 'node:fs';
import * as z from 'zod';
import { checkArgument, optionsSchema } from '../basics/argument.js';
import { SetupError } from '../basics/problem.js';
import { checkRunRecord } from '../record/read-record.js';
import type { RunRecord } from '../record/run-record.js';
import * as html from './html/render-html.js';
import * as junit from './junit.js';
import * as markdown from './markdown.js';

export interface RenderMarkdownOptions {
  /** Lists are shortened until the text fits. The default is 1,000,000, which suits a step summary. */
  maxBytes?: number;
  /** The address of the full report, to link to. */
  reportUrl?: string;
}

const markdownOptionsSchema = optionsSchema({
  maxBytes: z.union([z.number(), z.literal(Infinity)], 'Give a number.').optional(),
  reportUrl: z.string('Give an address as a string.').optional(),
});

/** The text of `report.md`. Throws `SetupError` for what is not a run record. */
export function renderMarkdown(record: RunRecord, options: RenderMarkdownOptions = {}): string {
  checkArgument('options', options, markdownOptionsSchema);
  const { maxBytes = markdown.SUMMARY_BYTES, reportUrl } = options;
  return markdown.renderMarkdown(checkRunRecord(record), { maxBytes, reportUrl });
}

/** The text of `junit.xml`. Throws `SetupError` for what is not a run record. */
export function renderJUnit(record: RunRecord): string {
  return junit.renderJUnit(checkRunRecord(record));
}

/** The text of `report.html`, with the transcripts that the run's output folder holds. Throws `SetupError`. */
export function renderHtml(record: RunRecord, folder: string): string {
  checkArgument('folder', folder, z.string("Give the path of the run's output folder, as a string."));
  if (!existsSync(folder) || !statSync(folder).isDirectory()) {
    throw SetupError.of('no-run', `There is no folder ${folder}.`, "Give the run's output folder.");
  }
  return [...html.renderHtml(checkRunRecord(record), folder)].join('');
}
