import { posix, relative, sep } from 'node:path';
import { memoize } from './memoize.js';

/** Whether an absolute path is the folder or lies under it. */
export function isWithin(path: string, folder: string): boolean {
  return path === folder || path.startsWith(folder.endsWith(sep) ? folder : folder + sep);
}

/** An absolute path as records have it: from the root, with forward slashes, and `.` for the root itself. */
export function fromRoot(root: string, path: string): string {
  return relative(root, path).replaceAll(sep, '/') || '.';
}

/** `isWithin`, for paths from the root. */
export function isUnder(path: string, folder: string): boolean {
  if (folder === '.') return !path.startsWith('../');
  return path === folder || path.startsWith(`${folder}/`);
}

/** A path from the root and each folder above it, ending with `.`. */
export function lineOfFolders(path: string): string[] {
  const line = [path];
  for (let parent = posix.dirname(path); parent !== line.at(-1); parent = posix.dirname(parent)) line.push(parent);
  return line;
}

/** Gives a test for whether a path is one of `paths` or lies under one. Each folder is settled once. */
export function underAny(paths: { has(path: string): boolean }): (path: string) => boolean {
  const holds = memoize((folder: string) => lineOfFolders(folder).some((each) => paths.has(each)));
  return (path) => paths.has(path) || holds(posix.dirname(path));
}
