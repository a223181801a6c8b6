import { existsSync } from 'node:fs';
import { cp, mkdtemp, readlink, realpath, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join, relative, resolve, sep } from 'node:path';
import { isUnder } from '../basics/paths.js';
import { SetupError } from '../basics/problem.js';
import { checkedRef, findMergeBase, git, gitList, isRepository, requireCommit } from '../git/git.js';
import { SUBMODULE_MODE, SYMLINK_MODE } from '../git/git-tree.js';
import type { Settings } from '../options/schema.js';
import type { Project } from '../suites/case.js';
import { loadProject } from '../suites/project.js';
import { writeCommit } from './base-files.js';

/** How the working tree differs from a base. Paths are relative to the root, with forward slashes. */
export interface Change {
  /** The base's commit. */
  base: string;
  /** Added, edited and deleted, committed or not. A file is also listed under each link that leads to it. */
  files: string[];
  /** The changed submodules that are not checked out, so that what changed in them is unknown. */
  unseen: string[];
  /** A temporary folder with the base's files, written on the first call. */
  baseRoot(): Promise<string>;
  /** The base's skills and suites. */
  loadBase(settings: Settings): Promise<Project>;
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

function pathsWithMode(index: string[], mode: string): string[] {
  return index.filter((line) => line.startsWith(mode)).map((line) => line.replace(/^[^\t]*\t/, ''));
}

/** A skill that links to a shared file changes when that file does. */
async function throughLinks(root: string, index: string[], files: string[]): Promise<string[]> {
  const real = await realpath(root);
  const links = pathsWithMode(index, SYMLINK_MODE);
  const targets = await Promise.all(links.map(async (link) => [link, await targetOf(real, link)] as const));
  return files.flatMap((file) => {
    // A link may lead to a folder that holds another. Each is followed once, so that a cycle ends.
    const [paths, unused] = [[file], new Map(targets)];
    for (const path of paths) {
      for (const [link, target] of unused) {
        if (!target || !isUnder(path, target)) continue;
        paths.push(link + path.slice(target.length));
        unused.delete(link);
      }
    }
    return paths.slice(1);
  });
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
    const change: Change = {
      base,
      files: [...new Set([...changed, ...(await throughLinks(root, index, [...changed]))])].sort(),
      unseen: pathsWithMode(index, SUBMODULE_MODE).filter(
        (path) => changed.has(path) && !existsSync(join(root, path, '.git')),
      ),
      async baseRoot() {
        written ??= writeCommit(root, base, (path) => changed.has(path), folder);
        await written;
        return folder;
      },
      async loadBase(settings) {
        return loadProject(await change.baseRoot(), settings, { committed: true });
      },
      async dispose() {
        await Promise.allSettled([written]);
        await remove();
      },
    };
    return change;
  } catch (error) {
    await remove();
    throw error;
  }
}
