import { posix, relative, sep } from 'node:path';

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
  const parent = posix.dirname(path);
  return parent === path ? [path] : [path, ...lineOfFolders(parent)];
}
