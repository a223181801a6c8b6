import { readlink, realpath } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { isUnder, isWithin } from '../../basics/paths.js';
import { someOf } from '../../basics/phrases.js';
import { SetupError } from '../../basics/problem.js';
import { fetchMergeBase } from '../../changes/ci-base.js';
import { type GitOptions, git, gitList } from '../../git/git.js';
import { listTree, SYMLINK_MODE, type TreeEntry } from '../../git/git-tree.js';
import { COMMITTER_EMAIL, COMMITTER_NAME } from '../../git/new-commit.js';
import { REMOTE, remoteAccess, remoteTip } from '../../git/remote.js';
import { openRepository, withoutFilters } from '../../git/repository.js';

/** A repository of its own, which holds no credential, with a fork's commit merged into the base branch. */
export interface MergedCopy {
  root: string;
  /** The base branch's tip. */
  base: string;
  /** Gives these files, by their path from the root, the base's content again. */
  restore(paths: string[]): Promise<void>;
}

interface Source {
  /** The root in the job's own checkout, which is not changed: later steps, and the Action itself, may run from it. */
  root: string;
  commit: string;
  baseBranch: string;
  token?: string;
}

const BY_HAND = 'Read it, and push it to a branch of this repository to evaluate it.';

/** The Action reads the files outside the sandbox, where a link could lead it to a secret. */
async function refuseOutwardLinks(top: string, base: string): Promise<void> {
  const linksOf = async (commit: string): Promise<TreeEntry[]> =>
    (await listTree(top, commit)).filter(({ mode }) => mode === SYMLINK_MODE);
  const ofBase = new Map((await linksOf(base)).map(({ path, object }) => [path, object]));
  const isOutside = (path: string): boolean => !isWithin(path, top) || isWithin(path, join(top, '.git'));
  const outward: string[] = [];
  for (const { path, object } of await linksOf('HEAD')) {
    const file = join(top, path);
    const written = resolve(dirname(file), await readlink(file).catch(() => '.'));
    const leads = isOutside(written) ? ofBase.get(path) !== object : isOutside(await realpath(file).catch(() => top));
    if (leads) outward.push(path);
  }
  if (outward.length === 0) return;
  throw SetupError.of(
    'fork-link',
    `This change has links that lead out of the repository: ${someOf(outward)}.`,
    'Remove them.',
  );
}

async function merge(top: string, base: string, commit: string, options: GitOptions): Promise<void> {
  await git(top, ['checkout', '--quiet', '--detach', base], options);
  await git(top, ['merge', '--quiet', '--no-ff', '--no-edit', commit], options).catch(async (error: unknown) => {
    const conflicts = await gitList(top, ['diff', '-z', '--name-only', '--diff-filter=U'], options);
    if (conflicts.length === 0) throw error;
    const message = `This commit conflicts with the base branch in ${someOf(conflicts)}.`;
    throw SetupError.of('fork-conflict', message, 'Resolve that, and give the command for the new commit.');
  });
}

/**
 * Makes the copy in the empty folder `into`. The commit alone would not do: a fork chooses where it branches off, and
 * so would choose an old base with its old settings and cases. Throws `SetupError`.
 */
export async function mergedCopy(into: string, { root, commit, baseBranch, token }: Source): Promise<MergedCopy> {
  const top = await realpath(into);
  const { prefix } = await openRepository(root);
  await git(top, ['init', '--quiet']);
  await git(top, ['remote', 'add', REMOTE, await git(root, ['remote', 'get-url', REMOTE])]);
  const access = await remoteAccess(top, token);
  await git(top, ['fetch', '--quiet', '--no-tags', '--depth=1', REMOTE, commit], access);
  const base = await remoteTip(top, baseBranch, access);
  if (!base || !(await fetchMergeBase(top, commit, base, access))) {
    throw SetupError.of('no-merge-base', `This commit has nothing in common with the branch ${baseBranch}.`, BY_HAND);
  }
  const config: GitOptions['config'] = [
    ['user.name', COMMITTER_NAME],
    ['user.email', COMMITTER_EMAIL],
    ['commit.gpgSign', 'false'],
    ['maintenance.auto', 'false'],
    ...withoutFilters(await openRepository(top)),
  ];
  const options = { config, env: { GIT_LITERAL_PATHSPECS: '1' } };
  await merge(top, base, commit, options);
  await refuseOutwardLinks(top, base);
  const copy = resolve(top, prefix);
  if ((await realpath(copy).catch(() => undefined)) !== copy) {
    throw SetupError.of('root', `This change removes the root ${prefix}, or makes it a link.`, BY_HAND);
  }
  return {
    root: copy,
    base,
    async restore(paths) {
      const changed = await gitList(
        copy,
        ['diff', '-z', '--name-only', '--no-renames', '--relative', base, 'HEAD', '--', ...paths],
        options,
      );
      if (changed.length === 0) return;
      const tops = paths.filter((path) => changed.some((each) => isUnder(each, path)));
      await git(copy, ['restore', `--source=${base}`, '--staged', '--worktree', '--', ...tops], options);
      await git(copy, ['commit', '--quiet', '--message', "Keep the base's settings"], options);
    },
  };
}
