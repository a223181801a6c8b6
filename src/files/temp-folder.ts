import { mkdtemp, realpath, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** Lends `use` the real path of a new, empty folder, and then removes it. */
export async function withTempFolder<T>(use: (folder: string) => Promise<T>): Promise<T> {
  const folder = await realpath(await mkdtemp(join(tmpdir(), 'skill-evals-')));
  return use(folder).finally(() => rm(folder, { recursive: true, force: true }));
}
