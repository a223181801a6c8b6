import { readFile } from 'node:fs/promises';
import { join, posix } from 'node:path';
import { findCommit, git, gitList, isRepository } from '../git/git.js';
import { readFilesAt } from '../git/git-tree.js';
import { openRepository, withoutFilters } from '../git/repository.js';
import { isJournal, TABLE_FILE } from '../journal/locations.js';
import { withoutTable } from '../journal/readme.js';
import type { Revision } from '../record/run-record.js';

async function onlyTablesDiffer(root: string, commit: string, paths: string[]): Promise<boolean> {
  if (!paths.every((path) => posix.basename(path) === TABLE_FILE)) return false;
  const committed = await readFilesAt(root, commit, paths);
  for (const path of paths) {
    const text = await readFile(join(root, path), 'utf8').catch(() => '');
    if (withoutTable(text) !== withoutTable(committed.get(path) ?? '')) return false;
  }
  return true;
}

/**
 * The checkout's commit and branch (`HEAD` when detached), or null outside git and before the first commit. What an
 * earlier run appended to a journal or its table does not make it dirty.
 */
export async function readRevision(root: string): Promise<Revision | null> {
  const commit = (await isRepository(root)) && (await findCommit(root, 'HEAD'));
  if (!commit) return null;
  const repository = await openRepository(root);
  const unfiltered = { config: withoutFilters(repository, { keepLfs: true }) };
  const [names, status] = await Promise.all([
    git(root, ['rev-parse', '--symbolic-full-name', 'HEAD', '--show-prefix']),
    // Asking for the branch makes git print something, which saves simple-git's 50 ms wait after silence.
    gitList(
      root,
      ['status', '--porcelain', '-z', '--branch', '--no-renames', '--untracked-files=all', '.'],
      unfiltered,
    ),
  ]);
  const [ref = 'HEAD', prefix = ''] = names.split('\n');
  const edited = status.slice(1).map((line) => line.slice('XY '.length + prefix.length));
  const besideJournals = edited.filter((path) => !isJournal(path));
  const dirty = !(await onlyTablesDiffer(root, commit, besideJournals));
  return { commit, branch: ref.replace(/^refs\/heads\//, ''), dirty };
}
