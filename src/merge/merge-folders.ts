import { copyFile, lstat, mkdir, readdir, realpath, rm } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { messageOf, SetupError } from '../basics/problem.js';
import { readRunRecord } from '../record/read-record.js';
import type { RunRecord } from '../record/run-record.js';
import { writeRecord } from '../run/output.js';
import { ATTEMPT_FILE, ofLatestAttempts, readAttempt } from './attempts.js';
import { mergeRecords } from './merge-records.js';
import { mergedFolder } from './systems.js';

/** How far below a given folder a shard is looked for: downloaded artifacts lie one or two levels down. */
const SEARCH_DEPTH = 2;

/**
 * Joins the shards in or below `folders` into `output`, which gets `run.json` and the trials' folders. A folder with
 * no record is a missing shard, and only a job's latest attempt counts. No link inside a folder is followed.
 */
export async function mergeFolders(folders: readonly string[], output: string): Promise<RunRecord> {
  const target = await prepareOutput(output, folders);
  const parts = (
    await Promise.all(folders.map(async (folder) => shardsIn(await realPathOf(folder), target, SEARCH_DEPTH)))
  ).flat();
  const dated = await Promise.all(parts.map(async (part) => ({ ...part, made: await readAttempt(part.folder) })));
  const found = ofLatestAttempts(dated).flatMap(({ folder, hasRecord }) => (hasRecord ? folder : []));
  if (found.length === 0) {
    throw SetupError.of(
      'no-shards',
      folders.length > 0 ? `There is no run.json in ${folders.join(', ')}.` : 'No folder was given to merge.',
      "Give the shards' output folders.",
    );
  }
  const shards: { folder: string; record: RunRecord }[] = [];
  for (const folder of found) shards.push({ folder, record: await readRunRecord(join(folder, 'run.json')) });
  const merged = mergeRecords(shards.map(({ record }) => record));
  for (const { folder, record } of shards) await copyTrials(record, folder, target);
  await writeRecord(target, merged);
  return merged;
}

function realPathOf(folder: string): Promise<string> {
  return realpath(folder).catch(() => resolve(folder));
}

async function prepareOutput(output: string, folders: readonly string[]): Promise<string> {
  const target = await realPathOf(output);
  const earlier = await readRunRecord(join(target, 'run.json')).catch(() => undefined);
  if (earlier?.shard || (await Promise.all(folders.map(realPathOf))).includes(target)) {
    const message = `The output folder ${output} holds what is to be merged, which would be overwritten.`;
    throw SetupError.of('output', message, 'Give --output a folder of its own.');
  }
  try {
    await mkdir(target, { recursive: true });
    // An earlier merge's record must not pass for this one's.
    await rm(join(target, 'run.json'), { force: true });
    return await realpath(target);
  } catch (error) {
    const message = `The output folder ${output} cannot be made: ${messageOf(error)}.`;
    throw SetupError.of('output', message, 'Give --output a folder that you can write to.');
  }
}

async function shardsIn(
  folder: string,
  output: string,
  depth: number,
): Promise<{ folder: string; hasRecord: boolean }[]> {
  if (folder === output) return [];
  const entries = await readdir(folder, { withFileTypes: true }).catch(() => []);
  const hasRecord = entries.some(({ name }) => name === 'run.json');
  if (hasRecord || entries.some(({ name }) => name === ATTEMPT_FILE)) return [{ folder, hasRecord }];
  // Below `trials` lie the files that an agent made, which may have any name.
  const below = entries.filter((entry) => depth > 0 && entry.isDirectory() && entry.name !== 'trials');
  return (await Promise.all(below.map(({ name }) => shardsIn(join(folder, name), output, depth - 1)))).flat();
}

/** Only the folders that the record names. One that is gone, or behind a link, costs its transcript and no more. */
async function copyTrials(record: RunRecord, from: string, to: string): Promise<void> {
  const folders = new Set(
    record.cases.flatMap(({ trials, trialsBefore = [] }) =>
      [...trials, ...trialsBefore].flatMap(({ folder }) => folder ?? []),
    ),
  );
  for (const folder of folders) {
    if (await isPlainFolder(from, folder)) await copyFolder(join(from, folder), join(to, mergedFolder(record, folder)));
  }
}

async function isPlainFolder(root: string, path: string): Promise<boolean> {
  let current = root;
  for (const part of path.split('/')) {
    current = join(current, part);
    if (!(await lstat(current).catch(() => undefined))?.isDirectory()) return false;
  }
  return true;
}

async function copyFolder(from: string, to: string): Promise<void> {
  await rm(to, { recursive: true, force: true });
  await mkdir(to, { recursive: true });
  for (const entry of await readdir(from, { withFileTypes: true })) {
    if (entry.isDirectory()) await copyFolder(join(from, entry.name), join(to, entry.name));
    else if (entry.isFile()) await copyFile(join(from, entry.name), join(to, entry.name));
  }
}
