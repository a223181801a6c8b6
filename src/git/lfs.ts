import { existsSync, lstatSync, readFileSync } from 'node:fs';
import { readFile, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { sha256 } from '../basics/digest.js';
import { tryOr } from '../basics/try-or.js';
import { GitError, gitBytes } from './git.js';
import type { Repository } from './repository.js';

const POINTER = /^version https:\/\/git-lfs\.github\.com\/spec\/v1\r?\n(?:.*\r?\n)*?oid sha256:([0-9a-f]{64})\s/;
const MAX_POINTER_BYTES = 1024;

/** The Git LFS object that a file stands for, if it is a pointer. */
export function pointedTo(file: string): string | undefined {
  const stats = tryOr(() => lstatSync(file, { throwIfNoEntry: false }), undefined);
  if (!stats?.isFile() || stats.size >= MAX_POINTER_BYTES) return undefined;
  return POINTER.exec(readFileSync(file, 'latin1'))?.[1];
}

/** Replaces a pointer with its content, from the local store or else the remote. Resolves to why not, if it cannot. */
export async function fillPointer(repository: Repository, path: string, file: string): Promise<string | undefined> {
  const object = pointedTo(file);
  if (!object) return undefined;
  const store = resolve(repository.commonFolder, repository.config.get('lfs.storage') ?? 'lfs');
  const stored = join(store, 'objects', object.slice(0, 2), object.slice(2, 4), object);
  try {
    const content = existsSync(stored)
      ? await readFile(stored)
      : await gitBytes(repository.top, ['lfs', 'smudge', '--', path], {
          input: await readFile(file),
          env: { GIT_LFS_SKIP_SMUDGE: '0' },
          config: [['lfs.transfer.maxRetries', '2']],
        });
    if (sha256(content) !== object) return 'Git LFS gave other content than the pointer names';
    await writeFile(file, content);
    return undefined;
  } catch (error) {
    if (!(error instanceof GitError)) throw error;
    return /is not a git command/.test(error.detail) ? 'git-lfs is not installed' : 'Git LFS could not download it';
  }
}
