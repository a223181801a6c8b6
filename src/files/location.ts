import { realpathSync, statSync } from 'node:fs';
import { isAbsolute, posix, resolve } from 'node:path';
import { fromRoot, isUnder, isWithin } from '../basics/paths.js';
import { tryOr } from '../basics/try-or.js';

/** What a path leads to. `outside` is past the repository's edge, by its own steps or through a symlink. */
export type Location = 'file' | 'folder' | 'missing' | 'outside';

/** Puts a path on disk: a file, or a folder with what lies in it down to `depth`. */
export type Supplier = (path: string, depth: number) => void;

/** By root, the trees that are written out only as far as they are read. Every reader of a tree comes through here. */
export const suppliers = new Map<string, Supplier>();

/** A path as a person wrote it, with forward slashes and no needless steps. */
export function cleanPath(written: string): string {
  return posix.normalize(written.trim().replaceAll('\\', '/')).replace(/(?<=.)\/$/, '');
}

/** Whether a clean path is absolute on some system, or starts by going up. */
export function leaves(path: string): boolean {
  return /^(?:\.\.(?:\/|$)|\/|[a-z]:\/)/i.test(path);
}

/** Where a path really is, relative to the root, or undefined if nothing is there. */
export function realPath(root: string, path: string): string | undefined {
  suppliers.get(root)?.(path, 0);
  return tryOr(() => fromRoot(realpathSync.native(root), realpathSync.native(resolve(root, path))), undefined);
}

/** `suite` is the suite that names the path. One that the user gave from outside the root may use its own folder too. */
export function locate(root: string, path: string, suite?: string): Location {
  if (suite !== undefined && leaves(suite) && isUnder(path, posix.dirname(suite))) {
    const home = resolve(root, posix.dirname(suite));
    return locate(home, fromRoot(home, resolve(root, path)));
  }
  if (leaves(path) || isAbsolute(path)) return 'outside';
  suppliers.get(root)?.(path, 0);
  const file = resolve(root, path);
  const stats = tryOr(() => statSync(file, { throwIfNoEntry: false }), undefined);
  if (!stats) return 'missing';
  if (!isPlainlyInside(root, file) && leaves(realPath(root, path) ?? '..')) return 'outside';
  if (stats.isDirectory()) return 'folder';
  // Reading a pipe or a device would never end.
  return stats.isFile() ? 'file' : 'missing';
}

/** The usual case, told with one question to the system: no link lies on the way. */
function isPlainlyInside(root: string, file: string): boolean {
  return isWithin(file, root) && tryOr(() => realpathSync.native(file) === file, false);
}
