import { readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { tryOr } from '../basics/try-or.js';
import { type Conversion, type Converter, converterOf } from '../git/check-out.js';
import { type Comparison, isAttributes } from '../git/compare.js';
import { isFileEntry, type TreeEntry } from '../git/git-tree.js';
import { pointedTo } from '../git/lfs.js';
import { filtersOf, isOff, type Repository } from '../git/repository.js';

/** The `.gitattributes` files of the commit that was compared with. */
export function baseAttributes({ special, changed, before }: Comparison): TreeEntry[] {
  const entries = [...special.map(before), ...changed.values()];
  return entries.flatMap((entry) => (entry && isFileEntry(entry) && isAttributes(entry.path) ? [entry] : []));
}

/** Drops what has no effect on this machine, so that adding `* text=auto` does not have every file written out. */
function effectOn(repository: Repository): (conversion?: Conversion) => unknown {
  const { config } = repository;
  const autoCrlf = config.has('core.autocrlf') && !isOff(repository, 'core.autocrlf');
  const mayAddCr = autoCrlf || config.get('core.eol') === 'crlf' || process.platform === 'win32';
  return ({ text, crlf, eol, ...others } = {}) => [others, mayAddCr || eol === 'crlf' ? [text, crlf, eol] : []];
}

/**
 * The untouched files that a change to `.gitattributes` makes a checkout write differently. One is `stale` if the
 * working tree does not have it that way yet.
 */
export async function convertedAnew(
  repository: Repository,
  comparison: Comparison,
  base: Converter,
  scratch: string,
): Promise<{ entry: TreeEntry; stale: boolean }[]> {
  const { changed, entries, before, hidden } = comparison;
  const folders = [...changed.keys()].filter(isAttributes).map((path) => path.slice(0, -posix.basename(path).length));
  if (folders.length === 0) return [];
  const governed = entries()
    .filter(({ path }) => !changed.has(path) && folders.some((folder) => path.startsWith(folder)))
    .flatMap((entry) => before(entry) ?? [])
    .filter(isFileEntry);
  const head = converterOf(repository, scratch, { hidden: hidden.filter(({ path }) => isAttributes(path)) });
  const paths = governed.map(({ path }) => path);
  const [was, now] = await Promise.all([base.conversions(paths), head.conversions(paths)]);
  const effect = effectOn(repository);
  const suspects = governed.filter(
    ({ path }) => (was.has(path) || now.has(path)) && !isDeepStrictEqual(effect(was.get(path)), effect(now.get(path))),
  );
  if (suspects.length === 0) return [];
  const [old, fresh] = await Promise.all([base.write(suspects), head.write(suspects)]);
  const filters = filtersOf(repository);
  return suspects.flatMap((entry) => {
    const { path } = entry;
    const read = (folder: string): Buffer | undefined => tryOr(() => readFileSync(join(folder, path)), undefined);
    const [from, to] = [was, now].map((side) => {
      const name = side.get(path)?.filter ?? '';
      return (name === 'lfs' ? pointedTo(join(old, path)) : filters.includes(name)) ? name : undefined;
    });
    const [then, due] = [read(old), read(fresh)];
    if (from === to && due && then?.equals(due)) return [];
    return [{ entry, stale: !to && !!due && read(repository.top)?.equals(due) === false }];
  });
}
