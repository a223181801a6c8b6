import { constants, copyFileSync, lstatSync, mkdirSync, readlinkSync, type Stats, symlinkSync } from 'node:fs';
import { isAbsolute, join, posix } from 'node:path';
import { memoize } from '../basics/memoize.js';
import { fromRoot, isWithin, lineOfFolders, underAny } from '../basics/paths.js';
import { tryOr } from '../basics/try-or.js';
import { addLink, entriesOf, type Tree } from '../files/file-tree.js';
import { leaves, suppliers } from '../files/location.js';
import { followLinks } from './links.js';

type Kind = 'file' | 'folder' | 'link' | undefined;

const statsOf = (file: string): Stats | undefined => tryOr(() => lstatSync(file, { throwIfNoEntry: false }), undefined);
/** Sorts as a walk of the folders does. */
const inWalk = (path: string): string => path.replaceAll('/', '\0');

/** The first place from `low` on whose path does not sort before `key`. */
function placeOf(sorted: string[], key: string, low: number): number {
  for (let high = sorted.length; low < high; ) {
    const middle = (low + high) >>> 1;
    if (inWalk(sorted[middle] ?? '') < key) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** A tree's files without those at or under `less`, and with `more`. The others are copied and never looked at. */
function edited(sorted: string[], less: string[], more: string[]): string[] {
  const [dropped, put] = [new Set(less.map(inWalk)), new Set(more.map(inWalk))];
  const all: string[] = [];
  let next = 0;
  for (const key of [...new Set([...dropped, ...put])].sort()) {
    for (const end = placeOf(sorted, key, next); next < end; next++) all.push(sorted[next] ?? '');
    if (put.has(key)) all.push(key.replaceAll('\0', '/'));
    if (dropped.has(key)) next = placeOf(sorted, `${key}\x01`, next);
  }
  return all.concat(sorted.slice(next));
}

/**
 * The checkout with some paths removed and others put in, as a folder that is written only as far as it is read.
 * Whatever else the checkout has, ignored files included, is copied from it.
 */
export class Overlay {
  private readonly isRemoved: (path: string) => boolean;
  /** The folders that hold something removed, and so may be empty. */
  private readonly thinned: Set<string>;
  /** The names that were put into each folder. */
  private readonly added = new Map<string, Set<string>>();
  /** How deep each real path has been written. */
  private readonly depths = new Map<string, number>();

  /** `sources` gives the file that has the content of each path that is put in. */
  constructor(
    readonly root: string,
    private readonly checkout: string,
    private readonly removed: string[],
    private readonly sources: ReadonlyMap<string, string>,
  ) {
    this.isRemoved = underAny(new Set(removed));
    this.thinned = new Set([...new Set(removed.map(posix.dirname))].flatMap(lineOfFolders));
    for (const source of sources.keys()) {
      for (let path = source; path !== '.'; path = posix.dirname(path)) {
        const known = this.added.get(posix.dirname(path));
        this.added.set(posix.dirname(path), (known ?? new Set<string>()).add(posix.basename(path)));
        if (known) break;
      }
    }
    mkdirSync(root, { recursive: true });
    suppliers.set(root, (path, depth) => this.write(path, depth));
  }

  /** Puts a path on disk, with the links on the way to it and, of a folder, what lies in it down to `depth`. */
  write(path: string, depth = Number.POSITIVE_INFINITY): void {
    if ((this.depths.get(path) ?? -1) >= depth) return;
    const real = followLinks(isAbsolute(path) ? fromRoot(this.root, path) : path, this.place);
    if (real === undefined || (this.depths.get(real) ?? -1) >= depth) return;
    this.depths.set(real, depth);
    if (depth === 0 || this.kindOf(real) !== 'folder') return;
    for (const name of this.namesIn(real)) this.write(posix.join(real, name), depth - 1);
  }

  /** Its tree, from the checkout's. `links` are symlinks of the checkout that may lead somewhere only here. */
  treeFrom(checkout: Tree, links: string[]): Tree {
    const unsettled: Tree = { files: [], links: new Map(), ignored: [] };
    for (const path of [...new Set([...checkout.links.keys(), ...links, ...this.sources.keys()])].sort()) {
      const kind = this.kindOf(path);
      if (kind === 'link') addLink(this.root, path, unsettled);
      else if (kind === 'file' && this.sources.has(path)) unsettled.files.push(path);
    }
    return {
      ...unsettled,
      files: edited(checkout.files, [...this.removed, ...checkout.links.keys()], unsettled.files),
    };
  }

  close(): void {
    suppliers.delete(this.root);
  }

  private sourceOf(path: string): string {
    return this.sources.get(path) ?? join(this.checkout, path);
  }

  private namesIn(folder: string): string[] {
    const kept = this.isRemoved(folder) ? [] : entriesOf(this.checkout, folder).map(({ name }) => name);
    return [...new Set([...kept, ...(this.added.get(folder) ?? [])])];
  }

  private readonly kindOf: (path: string) => Kind = memoize((path: string): Kind => {
    if (path === '.' || this.added.has(path)) return 'folder';
    if (posix.basename(path) === '.git' || (!this.sources.has(path) && this.isRemoved(path))) return undefined;
    const stats = statsOf(this.sourceOf(path));
    if (!stats?.isDirectory()) return stats?.isSymbolicLink() ? 'link' : stats?.isFile() ? 'file' : undefined;
    const isEmptied = this.thinned.has(path) && !this.namesIn(path).some((name) => this.kindOf(`${path}/${name}`));
    return isEmptied ? undefined : 'folder';
  });

  /** Writes one entry of a folder that is already written. Gives its target if it is a link. */
  private readonly place = memoize((path: string): string | undefined => {
    const parent = posix.dirname(path);
    const kind = parent === '.' || this.placedFolders.has(parent) ? this.kindOf(path) : undefined;
    const [from, to] = [this.sourceOf(path), join(this.root, path)];
    if (kind === 'file') copyFileSync(from, to, constants.COPYFILE_FICLONE);
    if (kind === 'folder') {
      mkdirSync(to, { recursive: true });
      this.placedFolders.add(path);
    }
    if (kind !== 'link') return undefined;
    const written = readlinkSync(from);
    // An absolute link into the checkout would show the head's file.
    const inside = isAbsolute(written) && isWithin(written, this.checkout) && fromRoot(this.checkout, written);
    const target = inside && !leaves(inside) ? posix.relative(`/${parent}`, `/${inside}`) || '.' : written;
    symlinkSync(target, to);
    return target;
  });

  private readonly placedFolders = new Set<string>();
}
