import { readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { counted } from '../basics/phrases.js';
import { messageOf } from '../basics/problem.js';
import type { Repository } from './api.js';
import { log } from './log.js';

/** Where the artifacts of another workflow run are. */
export interface OtherRun extends Repository {
  id: number;
  token: string;
}

interface Download {
  id: number;
  name: string;
  folder: string;
  /** Why it could not be downloaded, such as that it has expired. */
  failure?: string;
}

const RETENTION_DAYS = 14;
/** Before compression. */
const MOST_OPTIONAL_BYTES = 50 * 2 ** 20;
/** The service refuses a whole artifact for one of these in a name, and an agent names its files as it likes. */
const REFUSED = /["<>|:*?\\\r\n]/;

/** Links are left out. */
async function filesIn(folder: string, isWanted: (name: string) => boolean): Promise<string[]> {
  const files: string[][] = [];
  for (const entry of await readdir(folder, { withFileTypes: true })) {
    if (!isWanted(entry.name) || REFUSED.test(entry.name)) continue;
    const path = join(folder, entry.name);
    if (entry.isDirectory()) files.push(await filesIn(path, () => true));
    else if (entry.isFile()) files.push([path]);
  }
  return files.flat();
}

/** The smallest files, up to the limit on their size together. */
async function fitting(files: string[]): Promise<string[]> {
  const sized = await Promise.all(files.map(async (file) => ({ file, size: (await stat(file)).size })));
  let room = MOST_OPTIONAL_BYTES;
  return sized
    .sort((a, b) => a.size - b.size)
    .flatMap(({ file, size }) => {
      room -= size;
      return room >= 0 ? file : [];
    });
}

interface Upload {
  name: string;
  folder: string;
  /** The folder's entries to take. */
  entries: string[];
  /** A further entry, whose largest files are left out if it is too large. */
  optional?: string;
}

/** Resolves to the artifact's id. Rejects with the toolkit's error, which `whyRefused` explains. */
export async function uploadArtifact({ name, folder, entries, optional }: Upload): Promise<number | undefined> {
  const { default: client } = await import('@actions/artifact');
  const wanted = await filesIn(folder, (entry) => entry === optional);
  const kept = await fitting(wanted);
  if (kept.length < wanted.length) {
    log(
      'notice',
      `The artifact ${name} leaves out ${counted(wanted.length - kept.length, 'large file')} of ${optional}/.`,
    );
  }
  const files = [...(await filesIn(folder, (entry) => entries.includes(entry))), ...kept];
  // The toolkit warns of a time that is longer than the repository allows.
  const retentionDays = Math.min(RETENTION_DAYS, Number(process.env.GITHUB_RETENTION_DAYS) || RETENTION_DAYS);
  return (await client.uploadArtifact(name, files, folder, { retentionDays })).id;
}

export function isNameTaken(error: unknown): boolean {
  return /\(409\)/.test(messageOf(error));
}

/** The cause of a failed upload or download, with its remedy where one is known. */
export function whyRefused(error: unknown): string {
  const said = messageOf(error);
  if (/storage quota/i.test(said)) {
    return "The account's artifact storage is full. Delete artifacts or raise its limit; GitHub counts it anew only after some hours.";
  }
  if (/not currently supported on GHES/.test(said)) {
    return 'GitHub Enterprise Server has no such artifact service. Use a single job, with `artifact: false`.';
  }
  if (isNameTaken(error))
    return 'Its name is taken. If this workflow run uses the Action twice, give each use its own `name`.';
  return `GitHub answered: ${said.replace(/\.$/, '')}.`;
}

/**
 * Downloads every attempt's artifacts of matching names, oldest first, from this workflow run unless another is given.
 * The toolkit's `latest` goes by id, and ids are not in the order of time.
 */
export async function downloadArtifacts(names: RegExp, into: string, from?: OtherRun): Promise<Download[]> {
  const { default: client } = await import('@actions/artifact');
  const findBy = from && {
    token: from.token,
    workflowRunId: from.id,
    repositoryOwner: from.owner,
    repositoryName: from.repo,
  };
  const { artifacts } = await client.listArtifacts({ findBy });
  const wanted = artifacts
    .filter(({ name }) => names.test(name))
    .sort((a, b) => Number(a.createdAt ?? 0) - Number(b.createdAt ?? 0) || a.id - b.id);
  const { default: limit } = await import('p-limit');
  return limit(8).map(wanted, async ({ id, name }): Promise<Download> => {
    const folder = join(into, String(id));
    try {
      await client.downloadArtifact(id, { path: folder, findBy });
      return { id, name, folder };
    } catch (error) {
      return { id, name, folder, failure: whyRefused(error) };
    }
  });
}
