import { constants, copyFileSync, cpSync, existsSync, lstatSync, mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { findCommit } from '../git/git.js';
import { listTree, readEntries, SUBMODULE_MODE, SYMLINK_MODE, type TreeEntry } from '../git/git-tree.js';

const LEAVES_THE_TREE = /(^|[/\\])(\.\.|\.git)([/\\]|$)/i;

function place(folder: string, path: string): string {
  const file = join(folder, path);
  mkdirSync(dirname(file), { recursive: true });
  return file;
}

function writeLink(target: Buffer, file: string): void {
  try {
    symlinkSync(target, file);
  } catch (error) {
    // Windows may refuse links, and git then writes the target as a file too.
    if ((error as NodeJS.ErrnoException).code !== 'EPERM') throw error;
    writeFileSync(file, target);
  }
}

async function writeSubmodule(checkout: string, entry: TreeEntry, changed: boolean, folder: string): Promise<void> {
  const [from, to] = [join(checkout, entry.path), place(folder, entry.path)];
  if (!existsSync(join(from, '.git'))) return;
  if (!changed) cpSync(from, to, { recursive: true, verbatimSymlinks: true, filter: (f) => basename(f) !== '.git' });
  else if (await findCommit(from, entry.object)) await writeCommit(from, entry.object, () => true, to);
}

/**
 * Writes a commit's files into `folder`. An unchanged file is copied from the checkout, so that both arms get the same
 * line ends and Git LFS content without a filter being run, and a partial clone fetches only what changed.
 */
export async function writeCommit(
  checkout: string,
  commit: string,
  isChanged: (path: string) => boolean,
  folder: string,
): Promise<void> {
  mkdirSync(folder, { recursive: true });
  const stored: TreeEntry[] = [];
  for (const entry of await listTree(checkout, commit)) {
    if (LEAVES_THE_TREE.test(entry.path)) continue;
    const from = join(checkout, entry.path);
    if (entry.mode === SUBMODULE_MODE) await writeSubmodule(checkout, entry, isChanged(entry.path), folder);
    else if (entry.mode === SYMLINK_MODE || isChanged(entry.path)) stored.push(entry);
    // A sparse checkout lacks some files, and so the head does too.
    else if (lstatSync(from, { throwIfNoEntry: false })?.isFile()) {
      copyFileSync(from, place(folder, entry.path), constants.COPYFILE_FICLONE);
    }
  }
  const entries = (await readEntries(checkout, stored)).map((entry) => ({ ...entry, file: place(folder, entry.path) }));
  for (const { mode, content, file } of entries) {
    if (mode !== SYMLINK_MODE) writeFileSync(file, content, { mode: mode === '100755' ? 0o755 : 0o644 });
  }
  // Links come last, so that nothing is written through one.
  for (const { mode, content, file } of entries) if (mode === SYMLINK_MODE) writeLink(content, file);
}
