import { existsSync, lstatSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import pLimit from 'p-limit';
import { tryOr } from '../basics/try-or.js';
import { type Converter, converterOf } from '../git/check-out.js';
import { compareWith, isAttributes } from '../git/compare.js';
import { findCommit, GitError, gitList } from '../git/git.js';
import { emptyTree, SUBMODULE_MODE, SYMLINK_MODE, type TreeEntry } from '../git/git-tree.js';
import { fillPointer, pointedTo } from '../git/lfs.js';
import { fetchRefs } from '../git/remote.js';
import { filtersOf, openRepository, type Repository } from '../git/repository.js';
import { baseAttributes, convertedAnew } from './attributes.js';

/** Files that were written out of git: where each lies, and why others could not be had. */
export interface Written {
  files: [path: string, file: string][];
  missing: [path: string, why: string][];
}

/** How the checkout, or one of its submodules, differs from the base. Paths are from the root. */
export interface Differences {
  /** The submodule's folder, or empty for the checkout itself. */
  folder: string;
  changed: string[];
  /** As `readTree` takes it. */
  ignored?: string[];
  /** The tracked symlinks. */
  links: string[];
  /** What a sparse checkout leaves out. */
  hidden: string[];
  /** The submodules that are not checked out. */
  absent: string[];
  /** Files that the working tree still has as the base's `.gitattributes` gave them. */
  stale: string[];
  /** Writes the base's side of what changed. */
  writeBase(): Promise<Written>;
  /** Writes the hidden symlinks, and the hidden files that are `wanted`. */
  writeHidden(wanted: ReadonlySet<string>): Promise<Written>;
}

const AT_ONCE = 4;
const NOT_FETCHED =
  'This partial clone lacks its content on the base, and could not fetch it. Keep the credentials of the checkout, or clone without a filter.';
const ONLY_A_POINTER =
  'The checkout has only its Git LFS pointer. Check it out with `lfs: true`, or run `git lfs pull`.';

/** The files of the working tree that Git LFS has not filled in. */
async function unfilledPointers({ top, prefix }: Repository, special: TreeEntry[]): Promise<string[]> {
  const mentionsLfs = ({ path }: TreeEntry): boolean =>
    isAttributes(path) && tryOr(() => readFileSync(join(top, path), 'latin1').includes('filter=lfs'), false);
  if (!special.some(mentionsLfs)) return [];
  const paths = await gitList(top, ['ls-files', '-z', '--', ':(attr:filter=lfs)']);
  return paths.filter((path) => path.startsWith(prefix) && pointedTo(join(top, path)));
}

async function writeEntries(converter: Converter, entries: TreeEntry[]): Promise<Written> {
  const written: Written = { files: [], missing: [] };
  if (entries.length === 0) return written;
  const folder = await converter.write(entries);
  for (const { path } of entries) {
    const file = join(folder, path);
    if (tryOr(() => lstatSync(file), undefined)) written.files.push([path, file]);
    else written.missing.push([path, NOT_FETCHED]);
  }
  return written;
}

/** Does the work of Git LFS's filter. What another filter would have made of a file is unknown. */
async function writeFiltered(
  repository: Repository,
  converter: Converter,
  entries: TreeEntry[],
  unfilled: Set<string>,
): Promise<Written> {
  const [written, conversions] = await Promise.all([
    writeEntries(converter, entries),
    converter.conversions(entries.filter(({ mode }) => mode !== SYMLINK_MODE).map(({ path }) => path)),
  ]);
  const filters = filtersOf(repository);
  await pLimit(AT_ONCE).map(written.files, async ([path, file]) => {
    const filter = conversions.get(path)?.filter ?? '';
    if (filter === 'lfs') {
      const why = !unfilled.has(path) && (await fillPointer(repository, path, file));
      if (why)
        written.missing.push([
          path,
          `Its content on the base is in Git LFS, and ${why}. Run \`git lfs fetch origin\` with the base's commit first.`,
        ]);
    } else if (filters.includes(filter) && repository.config.get(`filter.${filter}.smudge`) !== 'cat') {
      written.missing.push([
        path,
        `Its content on the base needs git's "${filter}" filter, which is never run. Keep the file out of that filter.`,
      ]);
    }
  });
  for (const path of unfilled) written.missing.push([path, ONLY_A_POINTER]);
  return written;
}

async function hasOrFetches(folder: string, commit: string): Promise<boolean> {
  if (await findCommit(folder, commit)) return true;
  await fetchRefs(folder, [commit], 1, {}).catch((error: unknown) => {
    if (!(error instanceof GitError)) throw error;
  });
  return (await findCommit(folder, commit)) !== undefined;
}

/** The differences of the checkout at `folder` and of each submodule in it. With no `commit`, all of it is new. */
export async function findDifferences(
  folder: string,
  commit: string | undefined,
  scratch: string,
  mount = '',
): Promise<Differences[]> {
  const repository = await openRepository(folder);
  const { top, prefix } = repository;
  const against = commit ?? (await emptyTree(folder));
  const comparison = await compareWith(repository, against, scratch);
  const { changed, special, hidden, before } = comparison;
  const base = converterOf(repository, scratch, { only: baseAttributes(comparison) });
  const converted = await convertedAnew(repository, comparison, base, scratch);
  for (const { entry } of converted) changed.set(entry.path, entry);

  const fromRoot = (path: string): string => mount + path.slice(prefix.length);
  const allFromRoot = (paths: string[]): string[] => paths.filter((path) => path.startsWith(prefix)).map(fromRoot);
  const writtenFromRoot = ({ files, missing }: Written): Written => ({
    files: files.map(([path, file]) => [fromRoot(path), file]),
    missing: missing.map(([path, why]) => [fromRoot(path), why]),
  });

  const submodules = new Map(
    special.filter(({ mode }) => mode === SUBMODULE_MODE).map((entry) => [entry.path, before(entry)]),
  );
  for (const path of [...changed.keys()].filter((each) => each.endsWith('/'))) {
    changed.delete(path);
    submodules.set(path.slice(0, -1), changed.get(path.slice(0, -1)));
  }
  const absent: string[] = [];
  const inner = await pLimit(AT_ONCE).map([...submodules], async ([path, entry]) => {
    const [home, old] = [join(top, path), entry?.mode === SUBMODULE_MODE ? entry.object : undefined];
    if (!existsSync(join(home, '.git'))) absent.push(path);
    else if (old && !(await hasOrFetches(home, old))) changed.set(path, entry);
    else {
      // Its files stand for it.
      if (old || !entry) changed.delete(path);
      return findDifferences(home, old, scratch, `${fromRoot(path)}/`);
    }
    return [];
  });

  const hiddenFiles = hidden.filter(({ path, mode }) => mode !== SUBMODULE_MODE && path.startsWith(prefix));
  const own: Differences = {
    folder: mount.slice(0, -1),
    changed: allFromRoot([...changed.keys()]),
    ignored: comparison.ignored,
    links: allFromRoot(special.filter(({ mode }) => mode === SYMLINK_MODE).map(({ path }) => path)),
    hidden: hiddenFiles.map(({ path }) => fromRoot(path)),
    absent: allFromRoot(absent.sort()),
    stale: allFromRoot(converted.filter(({ stale }) => stale).map(({ entry }) => entry.path)),
    async writeBase() {
      // What the head lacks because it is not checked out, the base lacks too.
      const lacked = new Set(hiddenFiles.map(({ path }) => path));
      const entries = [...changed.values()].flatMap((entry) =>
        entry?.path.startsWith(prefix) && !lacked.has(entry.path) ? [entry] : [],
      );
      const unfilled = new Set(await unfilledPointers(repository, special));
      const written = await writeFiltered(
        repository,
        base,
        entries.filter(({ mode }) => mode !== SUBMODULE_MODE),
        unfilled,
      );
      for (const { path, object } of entries.filter(({ mode }) => mode === SUBMODULE_MODE)) {
        const remedy = submodules.has(path)
          ? 'Check the submodule out, and fetch that commit into it.'
          : 'Remove the submodule in a change of its own.';
        written.missing.push([
          path,
          `It is a submodule whose commit on the base, ${object.slice(0, 12)}, could not be had. ${remedy}`,
        ]);
      }
      return writtenFromRoot(written);
    },
    async writeHidden(wanted) {
      const entries = hiddenFiles.filter(({ path, mode }) => mode === SYMLINK_MODE || wanted.has(fromRoot(path)));
      return writtenFromRoot(await writeEntries(converterOf(repository, scratch, { hidden: [] }), entries));
    },
  };
  return [own, ...inner.flat()];
}
