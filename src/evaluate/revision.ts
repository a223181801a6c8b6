import { readFile } from 'node:fs/promises';
import { join, posix } from 'node:path';
import { gitList, isRepository } from '../git/git.js';
import { readFilesAt } from '../git/git-tree.js';
import { openRepository, withoutFilters } from '../git/repository.js';
import { isJournal, TABLE_FILE } from '../journal/locations.js';
import { withoutTable } from '../journal/readme.js';
import type { Revision } from '../record/run-record.js';

/** The path in a line about a changed, unmerged or untracked file. */
const STATUS_PATH = /^(?:1(?: \S+){7}|u(?: \S+){9}|\?) (.+)$/s;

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
  // Each git process costs more than its work, so the usual case asks nothing twice.
  const repository = await openRepository(root).catch(async (error: unknown) => {
    if (await isRepository(root)) throw error;
  });
  if (!repository) return null;
  const unfiltered = { config: withoutFilters(repository, { keepLfs: true }) };
  const args = [
    'status',
    '--porcelain=v2',
    '-z',
    '--branch',
    '--no-ahead-behind',
    '--no-renames',
    '--untracked-files=all',
    '.',
  ];
  const status = await gitList(root, args, unfiltered);
  const [commit, head] = ['oid', 'head'].map(
    (name) => status.find((line) => line.startsWith(`# branch.${name} `))?.split(' ')[2],
  );
  if (!commit || commit === '(initial)') return null;
  const edited = status.flatMap((line) => STATUS_PATH.exec(line)?.[1]?.slice(repository.prefix.length) ?? []);
  const besideJournals = edited.filter((path) => !isJournal(path));
  const dirty = !(await onlyTablesDiffer(root, commit, besideJournals));
  return { commit, branch: head && head !== '(detached)' ? head : 'HEAD', dirty };
}
