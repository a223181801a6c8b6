import { spawnSync } from 'node:child_process';
import { closeSync, constants, openSync, readlinkSync } from 'node:fs';
import type { View } from '../visible-paths.js';

const FIRST_DESCRIPTOR = 3;

/** Since version 0.10, and in older ones that Debian and Ubuntu have patched. */
function mountsDescriptors(bwrap: string): boolean {
  return spawnSync(bwrap, ['--help'], { env: {}, encoding: 'utf8' }).stdout?.includes('--bind-fd') ?? false;
}

/** Opens each real path, and makes sure that no link was put in its way meanwhile. */
function pin(paths: string[]): number[] {
  const descriptors: number[] = [];
  try {
    for (const path of paths) {
      descriptors.push(openSync(path, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK));
      if (readlinkSync(`/proc/self/fd/${descriptors.at(-1)}`) !== path)
        throw new Error(`${path} was replaced by a link.`);
    }
    return descriptors;
  } catch (error) {
    for (const descriptor of descriptors) closeSync(descriptor);
    throw error;
  }
}

/** A contested path is mounted as an open file, so that what was checked is what is mounted. */
export function mountArguments(
  bwrap: string,
  { layers, links }: View,
  devices: string[],
): { args: string[]; descriptors: number[] } {
  const contested = layers.filter((layer) => layer.access !== 'hidden' && layer.contested).map((layer) => layer.path);
  const pinned = contested.length > 0 && mountsDescriptors(bwrap) ? contested : [];
  const masks = layers.filter((layer) => layer.access === 'hidden' && layer.folder).map((layer) => layer.path);
  const args = [
    ...layers.flatMap((layer) => {
      const { path } = layer;
      if (layer.access === 'hidden') return layer.folder ? ['--tmpfs', path] : ['--ro-bind', '/dev/null', path];
      const flag = layer.access === 'write' ? '--bind' : '--ro-bind';
      return pinned.includes(path)
        ? [`${flag}-fd`, String(FIRST_DESCRIPTOR + pinned.indexOf(path)), path]
        : [flag, path, path];
    }),
    ...links.flatMap((link) => ['--symlink', link.target, link.path]),
    ...devices.flatMap((device) => ['--dev-bind', device, device]),
    // Last, since the mounts above make their mount points in these.
    ...[...masks, '/'].flatMap((path) => ['--remount-ro', path]),
  ];
  return { args, descriptors: pin(pinned) };
}
