import { SetupError } from '../basics/problem.js';
import { findCommit, findMergeBase, GitError, type GitOptions, git, remedyOf, requireCommit } from '../git/git.js';
import { fetchRefs, isShallow, remoteAccess, remoteTip } from '../git/remote.js';

/** What a CI service says about the commit that it checked out. */
export type CiEvent =
  | { kind: 'pull-request'; headSha: string; baseBranch: string }
  | { kind: 'push'; before: string; defaultBranch: string; branch?: string }
  | { kind: 'merge-group'; baseSha: string };

/** The last is git's own number for "all of it". */
const DEPTHS = [64, 1024, 2 ** 31 - 1];

function checkedSha(sha: string): string {
  if (/^([0-9a-f]{40}|[0-9a-f]{64})$/.test(sha)) return sha;
  throw SetupError.of('bad-ref', `"${sha}" is not the id of a commit.`, 'Set `base` to the commit to compare with.');
}

/** Read from the commit itself, since git hides the parents at the edge of a shallow clone. */
async function parentsOf(root: string, commit: string): Promise<string[]> {
  const [header = ''] = (await git(root, ['cat-file', 'commit', commit])).split('\n\n');
  return header.match(/(?<=^parent )\w+$/gm) ?? [];
}

/** The commit, fetched if the clone lacks it. */
export async function obtain(root: string, sha: string, access: GitOptions): Promise<string> {
  if (!(await findCommit(root, checkedSha(sha)))) await fetchRefs(root, [sha], 1, access);
  return requireCommit(root, sha);
}

/** In a shallow clone, a nearer common commit may lie past an edge that either side reaches before `base`. */
async function isCertain(root: string, base: string, tips: string[]): Promise<boolean> {
  if (!(await isShallow(root))) return true;
  return (await git(root, ['rev-list', '--max-parents=0', ...tips, `^${base}`])) === '';
}

/** The merge base of two of the remote's commits, with as much history fetched as it takes to know. */
export async function fetchMergeBase(
  root: string,
  head: string,
  tip: string,
  access: GitOptions,
): Promise<string | undefined> {
  let base: string | undefined;
  for (const depth of DEPTHS) {
    await fetchRefs(root, [tip, head], depth, access);
    base = await findMergeBase(root, tip, head);
    if (base && (await isCertain(root, base, [tip, head]))) break;
  }
  return base;
}

/** Where `head` left the remote's `branch`. */
async function forkPoint(root: string, head: string, branch: string, access: GitOptions): Promise<string | undefined> {
  const tip = await remoteTip(root, branch, access);
  return tip && fetchMergeBase(root, head, tip, access);
}

async function holds(root: string, head: string, commit: string): Promise<boolean> {
  return (await findCommit(root, commit)) !== undefined && (await findMergeBase(root, head, commit)) === commit;
}

/** GitHub makes a pull request's merge commit some time after each push. */
function otherMerge(merged: string, headSha: string): SetupError {
  return SetupError.of(
    'stale-merge',
    `The checkout merges ${merged.slice(0, 7)}, and this run is for ${headSha.slice(0, 7)}: the pull request's merge commit was not of the same push.`,
    'Push again, or close and reopen the pull request. A re-run keeps its commit.',
  );
}

async function pullRequestBase(root: string, headSha: string, branch: string, access: GitOptions): Promise<string> {
  const head = await requireCommit(root, 'HEAD');
  const [first, second] = await parentsOf(root, head);
  if (first && second === checkedSha(headSha)) return obtain(root, first, access);
  const base = await forkPoint(root, head, branch, access);
  if (base && head !== headSha && (base === head || !(await holds(root, head, headSha)))) {
    if (second && base === first) throw otherMerge(second, headSha);
    const message = "The checkout is a commit of another branch, and does not hold the pull request's changes.";
    throw SetupError.of('wrong-checkout', message, "Check out the pull request's merge commit or its head.");
  }
  if (base) return base;
  const message = `The checkout has no commit in common with the branch ${branch}.`;
  throw SetupError.of('no-merge-base', message, 'Set `base` to the commit to compare with.');
}

async function pushBase(
  root: string,
  push: Extract<CiEvent, { kind: 'push' }>,
  access: GitOptions,
): Promise<string | undefined> {
  const { before, defaultBranch, branch = defaultBranch } = push;
  if (!/^0+$/.test(before)) {
    try {
      return await obtain(root, before, access);
    } catch (error) {
      // A force-push can take it away. If the remote is out of reach instead, the next request fails too.
      if (!(error instanceof GitError)) throw error;
    }
  }
  const head = await requireCommit(root, 'HEAD');
  const base = await forkPoint(root, head, defaultBranch, access);
  // The default branch is no base for itself: that would read as "nothing changed".
  return base === head && branch === defaultBranch ? undefined : base;
}

/**
 * Finds and fetches the commit to compare the checkout with, for `readChange` to take as exact. Resolves to undefined
 * for a push with nothing before it, which calls for running everything. Throws a `SetupError` where git cannot tell.
 */
export async function findCiBase(root: string, event: CiEvent, token?: string): Promise<string | undefined> {
  try {
    const access = await remoteAccess(root, token);
    if (event.kind === 'merge-group') return await obtain(root, event.baseSha, access);
    if (event.kind === 'push') return await pushBase(root, event, access);
    return await pullRequestBase(root, event.headSha, event.baseBranch, access);
  } catch (error) {
    if (!(error instanceof GitError)) throw error;
    const remedy =
      remedyOf(error.detail) ??
      'Check the repository out first, and give the token `contents: read` or use `fetch-depth: 2`.';
    throw SetupError.of('base-not-fetched', `The base could not be fetched: ${error.detail}`, remedy);
  }
}
