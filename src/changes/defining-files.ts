import { posix } from 'node:path';
import { underGlobs } from '../files/globs.js';
import { CONFIGURATION_FILES } from '../options/file.js';
import type { Settings } from '../options/schema.js';
import { givenPaths } from '../suites/discovery/by-hand.js';
import { findCandidates } from '../suites/discovery/candidates.js';

const DECISIVE = new Set([
  ...CONFIGURATION_FILES,
  'SKILL.md',
  'marketplace.json',
  'plugin.json',
  '.vally.yaml',
  '.waza.yaml',
]);

/** Whether a file's name alone says that it decides what is found. */
export const isDecisive = (path: string): boolean => DECISIVE.has(posix.basename(path));

/** Those of `files` that may define a skill, a suite or a catalog, by their names. */
export function definingFiles(files: string[], settings: Settings): string[] {
  const candidates = findCandidates({ files, links: new Map(), ignored: [] }, settings, givenPaths(settings));
  const isExcluded = underGlobs(settings.exclude);
  const found = [...files.filter(isDecisive), ...candidates.flatMap(({ path, files: own }) => own ?? [path])];
  return [...new Set(found)].filter((path) => !isExcluded(path));
}
