import { posix } from 'node:path';
import { lineOfFolders } from '../../../basics/paths.js';
import { entriesOf } from '../../../files/file-tree.js';
import { cleanPath, leaves, locate } from '../../../files/location.js';
import { readText } from '../../../files/read-text.js';
import { workspacePath } from '../../assertions.js';
import type { Seed } from '../../case.js';
import { findFixture } from '../../seeds.js';
import type { Source } from '../../source.js';

export const folderOf = ({ document }: Source): string => posix.dirname(document.path);

/** A copy of a file or folder, from the first of `folders` that has it. A missing one is reported. */
export function copyOf(source: Source, written: string, to: string, folders = [folderOf(source)]): Seed[] {
  const found = findFixture(source, written, folders);
  const place = workspacePath(source, to) || '.';
  return found ? [{ kind: 'copy', from: found.from, to: place, ...(found.fault && { missing: true as const }) }] : [];
}

/** The text of a file that a case names, whose path is added to `sources`. Throws `SetupError`. */
export function textAt(source: Source, written: string, folders: string[], sources: string[]): string {
  const paths = folders.map((folder) => posix.join(folder, cleanPath(written)));
  const path = paths.find((each) => locate(source.context.root, each, source.document.path) === 'file') ?? paths[0];
  if (path === undefined) return '';
  sources.push(path);
  return readText(source.context.root, path, source.document.path);
}

/** The nearest file of this name, in the suite's folder or above it. */
export function nearestFile(source: Source, name: string): string | undefined {
  return lineOfFolders(folderOf(source))
    .map((folder) => posix.join(folder, name))
    .find((path) => locate(source.context.root, path) === 'file');
}

/** One word of a command for `sh`. */
export const shellWord = (text: string): string =>
  /^[\w./=:@-]+$/.test(text) ? text : `'${text.replaceAll("'", `'\\''`)}'`;

/** Where a script of the repository lies for a command, as a word for `sh`. */
export const scriptWord = (path: string): string => `"$SKILL_EVALS_FILES"/${shellWord(placeOf(path))}`;

const placeOf = (path: string): string => path.replace(/^(?:\.\.\/)+/, '');

/** A script, with all of its folder if that lies below the suite's, and else with the files of its kind beside it. */
function withNeighbours(source: Source, script: string): Seed[] {
  const folder = posix.dirname(script);
  const isKin = (name: string): boolean => posix.extname(name) !== '' && posix.extname(name) === posix.extname(script);
  const kin = entriesOf(source.context.root, folder).filter((entry) => entry.isFile() && isKin(entry.name));
  const isBelow = lineOfFolders(folder).indexOf(folderOf(source)) > 0;
  const paths = isBelow ? [folder] : [...new Set([script, ...kin.map(({ name }) => posix.join(folder, name))])];
  return paths.map((from) => ({ kind: 'copy', from, to: placeOf(from) }));
}

/** A command for `sh` in which each word that names a file of the repository stands for its copy among `scripts`. */
export function commandOf(source: Source, words: string[], folders: string[], scripts: Seed[]): string {
  const placed = words.map((each, index) => {
    const path = cleanPath(each);
    const mayBePath = /^[^\s-][^\n]{0,200}$/.test(each) && (index > 0 || each.includes('/'));
    const tried =
      mayBePath && (!leaves(path) || path.startsWith('..')) ? folders.map((folder) => posix.join(folder, path)) : [];
    const script = tried.find((file) => locate(source.context.root, file, source.document.path) === 'file');
    if (script) scripts.push(...withNeighbours(source, script));
    return script ? scriptWord(script) : shellWord(each);
  });
  return placed.join(' ');
}
