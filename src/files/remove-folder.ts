import { chmod, readdir, rm } from 'node:fs/promises';
import { join } from 'node:path';

async function unlock(folder: string): Promise<void> {
  await chmod(folder, 0o700);
  for (const entry of await readdir(folder, { withFileTypes: true })) {
    if (entry.isDirectory()) await unlock(join(folder, entry.name));
  }
}

/** Also where an agent left read-only folders, as Go's module cache does. Never rejects. */
export async function removeFolder(folder: string): Promise<void> {
  const remove = (): Promise<void> => rm(folder, { recursive: true, force: true, maxRetries: 2 });
  await remove().catch(() =>
    unlock(folder)
      .then(remove)
      .catch(() => {}),
  );
}
