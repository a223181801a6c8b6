import picomatch from 'picomatch';
import { lineOfFolders } from '../basics/paths.js';
import { cleanPath } from './location.js';

/** Gives a test for whether a path from the root matches one of the globs. */
export function matchingGlobs(globs: string[]): (path: string) => boolean {
  if (globs.length === 0) return () => false;
  const patterns = globs.map((glob) => cleanPath(glob).replace(/^\//, '') || '.');
  const matches = picomatch(patterns, { dot: true });
  return (path) => patterns.includes(path) || matches(path);
}

/** The same for the path or any folder above it, apart from the root. */
export function underGlobs(globs: string[]): (path: string) => boolean {
  if (globs.length === 0) return () => false;
  const matches = matchingGlobs(globs);
  return (path) => lineOfFolders(path).some((each) => each !== '.' && matches(each));
}
