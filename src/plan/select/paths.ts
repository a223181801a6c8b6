import { posix } from 'node:path';

/** Whether `path` is `folder` or lies under it. Both are relative to the root, which is `.`. */
export function isWithin(path: string, folder: string): boolean {
  if (folder === '.') return !path.startsWith('../');
  return path === folder || path.startsWith(`${folder}/`);
}

/** The path itself and each folder above it, ending with `.`. */
export function lineOfFolders(path: string): string[] {
  const parent = posix.dirname(path);
  return parent === path ? [path] : [path, ...lineOfFolders(parent)];
}

/** Tells whether a file or folder holds any of `files`, or lies in a submodule that is among them. */
export function touchedBy(files: string[]): (path: string) => boolean {
  const exact = new Set(files);
  const holders = new Set(files.flatMap(lineOfFolders));
  return (path) => holders.has(path) || lineOfFolders(path).some((folder) => exact.has(folder));
}
