import { cp, mkdtemp, readlink, realpath, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join, relative, resolve, sep } from 'node:path';
import { SetupError } from '../problem.js';
import { writeCommit } from './base-files.js';
import { checkedRef, findMergeBase, git, gitList, isRepository, requireCommit } from './git.js';
import { SYMLINK_MODE } from './tree.js';

/** How the working tree differs from a base. Paths are relative to the root, with forward slashes. */
export interface Change {
  /** The base's commit. */
  base: string;
  /** Added, edited and deleted, committed or not. A file is also listed under each link that leads to it. */
  files: string[];
  /** A temporary folder with the base's files, written on the first call. */
  baseRoot(): Promise<string>;
  dispose(): Promise<void>;
}

async function resolveBase(root: string, ref: string, exact: boolean): Promise<string> {
  if (!(await isRepository(root))) {
    const remedy = 'Run it in a git checkout, or leave out --base to evaluate everything.';
    throw SetupError.of('not-a-repository', `${root} is not in a git repository, so it has no base.`, remedy);
  }
  const commit = await requireCommit(root, ref);
  const base = exact ? commit : await findMergeBase(root, commit, 'HEAD');
  if (base) return base;
  const remedy = 'If this is a shallow clone, fetch more history with `git fetch --unshallow`.';
  throw SetupError.of('no-merge-base', `HEAD and "${ref}" have no commit in common.`, remedy);
}

/** `git diff` rewrites the index that it reads, so it gets a copy. */
async function trackedChanges(root: string, base: string, scratch: string): Promise<string[]> {
  const index = join(scratch, 'index');
  // Git compares the index's time with its files' to notice an edit made in the same second.
  await cp(resolve(root, await git(root, ['rev-parse', '--git-path', 'index'])), index, { preserveTimestamps: true });
  const args = ['diff', '--name-only', '-z', '--no-renames', '--no-ext-diff', '--relative', base, '--'];
  return gitList(root, args, { env: { GIT_INDEX_FILE: index }, config: [['diff.autoRefreshIndex', 'true']] });
}

async function targetOf(root: string, link: string): Promise<string | undefined> {
  const file = join(root, link);
  try {
    const target = await realpath(file).catch(async () => resolve(dirname(file), await readlink(file)));
    return relative(root, target).replaceAll(sep, '/');
  } catch {
    // The link itself was deleted, which the diff has.
    return undefined;
  }
}

/** A skill that links to a shared file changes when that file does. */
async function throughLinks(root: string, index: string[], files: string[]): Promise<string[]> {
  const real = await realpath(root);
  const links = index.filter((line) => line.startsWith(SYMLINK_MODE)).map((line) => line.replace(/^[^\t]*\t/, ''));
  const aliases = links.map(async (link) => {
    const target = await targetOf(real, link);
    if (!target) return [];
    const reached = files.filter((file) => file === target || file.startsWith(`${target}/`));
    return reached.map((file) => link + file.slice(target.length));
  });
  return (await Promise.all(aliases)).flat();
}

/**
 * Compares the working tree with the merge base of `ref` and HEAD. With `exact` it compares with `ref` itself, for a
 * shallow clone whose base is already known. Throws a `SetupError` where git cannot tell.
 */
export async function readChange(root: string, ref: string, { exact = false } = {}): Promise<Change> {
  const base = await resolveBase(root, checkedRef(ref), exact);
  const scratch = await realpath(await mkdtemp(join(tmpdir(), 'skill-evals-base-')));
  const remove = (): Promise<void> => rm(scratch, { recursive: true, force: true });
  try {
    const [tracked, untracked, index] = await Promise.all([
      trackedChanges(root, base, scratch),
      gitList(root, ['ls-files', '-z', '--others', '--exclude-standard']),
      gitList(root, ['ls-files', '-z', '--stage']),
    ]);
    const changed = new Set([...tracked, ...untracked]);
    const folder = join(scratch, 'files');
    let written: Promise<void> | undefined;
    return {
      base,
      files: [...new Set([...changed, ...(await throughLinks(root, index, [...changed]))])].sort(),
      async baseRoot() {
        written ??= writeCommit(root, base, (path) => changed.has(path), folder);
        await written;
        return folder;
      },
      async dispose() {
        await Promise.allSettled([written]);
        await remove();
      },
    };
  } catch (error) {
    await remove();
    throw error;
  }
}
