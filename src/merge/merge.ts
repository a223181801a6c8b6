import { randomUUID } from 'node:crypto';
import { resolve } from 'node:path';
import * as z from 'zod';
import { checkArgument, optionsSchema, reportersSchema } from '../basics/argument.js';
import { conclude } from '../evaluate/write-results.js';
import { checkJournalOption } from '../journal/record-run.js';
import { loadSettings } from '../options/load.js';
import type { Settings, SettingsInput } from '../options/schema.js';
import { broadcast, type Reporter } from '../record/run-events.js';
import type { RunRecord } from '../record/run-record.js';
import { makeOutput } from '../run/output.js';
import { mergeFolders } from './merge-folders.js';

/** The flags of `skill-evals merge` in camel case. */
export interface MergeOptions
  extends Pick<SettingsInput, 'root' | 'output' | 'summary' | 'journal' | 'journalModel' | 'journalNote'> {
  /** They get `message` events, and then `finished`, which names the output folder. */
  reporters?: Reporter[];
}

/** How a CI system merges differently. */
interface MergeInCi {
  /** The shards are downloaded copies, so the output folder may be one that a shard was written to. */
  isDownloaded?: boolean;
  /** Adds what only the CI system knows to the record, before it is journaled and reported. */
  amend?(merged: RunRecord): Promise<RunRecord>;
}

/**
 * Joins the shards in or below `folders` into one run, writes its record, reports and journal lines, and resolves to
 * the record. A missing shard makes it `inconclusive`. Rejects with `SetupError` for a doubled or foreign shard.
 */
export async function merge(folders: string | string[], options: MergeOptions = {}): Promise<RunRecord> {
  checkArgument('folders', folders, z.union([z.string(), z.string().array()], "Give the shards' folders, as strings."));
  checkArgument('options', options, optionsSchema({ reporters: reportersSchema }));
  return (await mergeIn({}, [folders].flat(), options)).record;
}

/** Also resolves to the output folder, and to the settings by which the run was journaled. */
export async function mergeIn(
  ci: MergeInCi,
  folders: string[],
  { reporters = [], ...given }: MergeOptions,
): Promise<{ record: RunRecord; folder: string; settings: Settings }> {
  const emit = broadcast(reporters);
  const loaded = await loadSettings(given);
  await checkJournalOption(loaded);
  // `makeOutput` would clear a given folder before it is known not to be a shard's.
  const folder =
    loaded.output && !ci.isDownloaded
      ? resolve(loaded.output)
      : await makeOutput(loaded, { startedAt: new Date().toISOString(), id: randomUUID() });
  const merged = await mergeFolders(folders, folder);
  // Only the merge that has every shard writes journal lines, or a second attempt would repeat the same trials.
  const settings = { ...loaded, journal: merged.stopped?.cause !== 'missing-shard' && loaded.journal };
  const warn = (text: string): void => emit({ type: 'message', level: 'warning', text });
  const record = await conclude((await ci.amend?.(merged)) ?? merged, settings, folder, warn);
  emit({ type: 'finished', record, output: folder });
  return { record, folder, settings };
}
