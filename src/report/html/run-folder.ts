import { closeSync, constants, fstatSync, openSync, readSync, realpathSync } from 'node:fs';
import { resolve } from 'node:path';
import { isWithin } from '../../basics/paths.js';

export interface FileStart {
  bytes: Buffer;
  /** Of the whole file. */
  size: number;
}

/**
 * The first `maxBytes` of a plain file in the run's folder, whose real path is `folder`. Undefined for one that is
 * missing, lies outside, or is reached through a symlink: paths come from a record, and files from an agent.
 */
export function readInside(folder: string, path: string, maxBytes: number): FileStart | undefined {
  const file = resolve(folder, path);
  let descriptor: number | undefined;
  try {
    if (!isWithin(file, folder) || realpathSync.native(file) !== file) return undefined;
    // Opening a named pipe would otherwise wait for ever.
    descriptor = openSync(file, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
    const stats = fstatSync(descriptor);
    if (!stats.isFile()) return undefined;
    const bytes = Buffer.allocUnsafe(Math.min(stats.size, maxBytes));
    return { bytes: bytes.subarray(0, readSync(descriptor, bytes)), size: stats.size };
  } catch {
    return undefined;
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}
