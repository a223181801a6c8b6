import { realpathSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, relative, resolve, sep } from 'node:path';
import { isWithin } from '../basics/paths.js';
import { tryOr } from '../basics/try-or.js';
import type { Launch, Mount } from './sandbox.js';

/** A `contested` mount lies in a folder that another sandboxed process can write, so it could be swapped for a link. */
type MountLayer = (Mount & { contested: boolean }) | { path: string; access: 'hidden'; folder: boolean };

/** What a sandboxed process sees of the host's files. Later layers lie over earlier ones. */
export interface View {
  layers: MountLayer[];
  /** Paths that were asked for by another name than their real one. */
  links: { path: string; target: string }[];
}

export function realPath(path: string): string | undefined {
  return tryOr(() => realpathSync.native(path), undefined);
}

export function readOnly(paths: string[]): Mount[] {
  return paths.map((path) => ({ path, access: 'read' }));
}

/** The folders above a path, from the outermost. */
export function parentsOf(path: string): string[] {
  const parent = dirname(path);
  return parent === path ? [] : [...parentsOf(parent), parent];
}

/** Orders mounts and hidden paths. A hidden path stays hidden inside a wider mount, unless it is itself mounted. */
function arrange(mounts: Map<string, MountLayer>, aliases: Map<string, string>, hidden: string[]): View {
  // The temporary folder holds the other trials.
  const masks = [...new Set([...hidden, realPath(tmpdir()) ?? join(sep, 'tmp')])].flatMap((path): MountLayer[] => {
    const stats = mounts.has(path) ? undefined : statSync(path, { throwIfNoEntry: false });
    return stats ? [{ path, access: 'hidden', folder: stats.isDirectory() }] : [];
  });
  const layers: MountLayer[] = [];
  const accessAt = (path: string): string => layers.findLast((layer) => isWithin(path, layer.path))?.access ?? 'hidden';
  for (const layer of [...mounts.values(), ...masks].sort((a, b) => a.path.length - b.path.length)) {
    if (accessAt(layer.path) !== layer.access) layers.push(layer);
  }
  const links = [...aliases]
    .filter(([path]) => accessAt(path) === 'hidden' && !parentsOf(path).some((parent) => aliases.has(parent)))
    .map(([path, target]) => ({ path, target }));
  return { layers, links };
}

/** Gives each launch its view. It remembers where processes could write, since they may have left links there. */
export function createViewer(shared: Mount[], hidden: string[]): (launch: Launch) => View {
  const exposed = new Set<string>();
  return (launch) => {
    const writable = [launch.home, ...launch.writable].map((path): Mount => ({ path, access: 'write' }));
    const wanted = [...shared, ...readOnly(launch.readable), ...writable].map((mount) => ({
      ...mount,
      path: resolve(mount.path),
    }));
    for (const { path, access } of wanted) if (access === 'write') exposed.add(path);
    const mounts = new Map<string, MountLayer>();
    const aliases = new Map<string, string>();
    for (const { path, access } of wanted) {
      const real = realPath(path);
      const within = parentsOf(path).find((parent) => exposed.has(parent));
      if (!real || (within && real !== join(realPath(within) ?? within, relative(within, path)))) continue;
      if (mounts.get(real)?.access !== 'write')
        mounts.set(real, { path: real, access, contested: within !== undefined });
      if (real !== path) aliases.set(path, real);
    }
    return arrange(mounts, aliases, hidden);
  };
}
