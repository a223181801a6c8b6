import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import type { Repository } from './api.js';

/** Where the artifacts of another workflow run are. */
export interface OtherRun extends Repository {
  id: number;
  token: string;
}

export interface Download {
  id: number;
  name: string;
  folder: string;
}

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

/** Uploads the named entries of a folder, and resolves to the artifact's id. */
export async function uploadArtifact(name: string, folder: string, entries: string[]): Promise<number | undefined> {
  const { default: client } = await import('@actions/artifact');
  const files = await filesIn(folder, (entry) => entries.includes(entry));
  return (await client.uploadArtifact(name, files, folder)).id;
}

/** Downloads the newest artifact of each matching name, from this workflow run unless another is given. */
export async function downloadArtifacts(names: RegExp, into: string, from?: OtherRun): Promise<Download[]> {
  const { default: client } = await import('@actions/artifact');
  const findBy = from && {
    token: from.token,
    workflowRunId: from.id,
    repositoryOwner: from.owner,
    repositoryName: from.repo,
  };
  const { artifacts } = await client.listArtifacts({ latest: true, findBy });
  const downloads = artifacts
    .filter(({ name }) => names.test(name))
    .map(({ id, name }) => ({ id, name, folder: join(into, String(id)) }));
  const { default: limit } = await import('p-limit');
  await limit(8).map(downloads, ({ id, folder }) => client.downloadArtifact(id, { path: folder, findBy }));
  return downloads;
}
