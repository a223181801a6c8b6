import { readdirSync } from 'node:fs';
import { symlink } from 'node:fs/promises';
import { join, posix } from 'node:path';
import { isUnder, lineOfFolders } from '../../basics/paths.js';
import { tryOr } from '../../basics/try-or.js';
import type { CopiedFile } from '../../plan/inputs/fingerprints.js';
import { stage } from './workspace.js';

/** Where hooks or the `checks` module run, and the absolute paths that they may read. */
export interface CodeTree {
  root: string;
  readable: string[];
}

/** Past this many files, a sandbox is shown their folders. */
const MAX_SINGLE_FILES = 50;

/** `folders`, and those of the files that lie outside them. */
function readablePaths(folders: string[], files: CopiedFile[]): string[] {
  const outside = files.map(({ to }) => to).filter((path) => !folders.some((folder) => isUnder(path, folder)));
  const shown = (path: string): string =>
    outside.length > MAX_SINGLE_FILES && path.includes('/') ? posix.dirname(path) : path;
  return [...new Set([...folders, ...outside.map(shown)])];
}

/** The head's code runs where it lies. */
export function codeInCheckout(root: string, folders: string[], files: CopiedFile[]): CodeTree {
  return { root, readable: readablePaths(folders, files).map((path) => join(root, path)) };
}

/**
 * Puts a case's code among one arm's files, in the empty folder `root`. What the change leaves alone, such as installed
 * packages, is linked from the checkout. What it touches and is not among the files is not there, so code that needs
 * it crashes, and never runs with the other arm's copy.
 */
export async function stageCode(
  root: string,
  folders: string[],
  files: CopiedFile[],
  checkout: { root: string; touches(path: string): boolean },
): Promise<CodeTree> {
  const inside = files.filter(({ to }) => !to.startsWith('../'));
  await stage(root, inside);
  const staged = new Set(inside.flatMap(({ to }) => lineOfFolders(to)));
  const shown = readablePaths(folders, inside);
  const readable = [root];
  for (const folder of new Set(inside.flatMap(({ to }) => lineOfFolders(posix.dirname(to))))) {
    for (const name of tryOr(() => readdirSync(join(checkout.root, folder)), [])) {
      const path = posix.join(folder, name);
      if (staged.has(path) || checkout.touches(path) || name === '__pycache__') continue;
      // Windows may refuse a link to a file, and the code then finds none.
      await symlink(join(checkout.root, path), join(root, path), 'junction').catch(() => {});
      if (name !== '.git' && shown.some((each) => isUnder(path, each))) readable.push(join(checkout.root, path));
    }
  }
  return { root, readable };
}
