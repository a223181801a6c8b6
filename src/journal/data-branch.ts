import { findCommit, git } from '../git/git.js';
import { listTree, readEntries, SYMLINK_MODE } from '../git/git-tree.js';
import { fetchBranch, REMOTE, remoteAccess } from '../git/remote.js';
import { DATA_BRANCH } from './locations.js';

const TRACKING_REF = `refs/remotes/${REMOTE}/${DATA_BRANCH}`;

/** The data branch's commit as it was last fetched. */
export function fetchedDataBranch(root: string): Promise<string | undefined> {
  return findCommit(root, TRACKING_REF);
}

/** Fetches the data branch and resolves to its commit, or to undefined where nothing was published yet. */
export async function fetchDataBranch(root: string, token?: string): Promise<string | undefined> {
  const tip = await fetchBranch(root, DATA_BRANCH, await remoteAccess(root, token));
  if (tip) await git(root, ['update-ref', TRACKING_REF, tip]);
  return tip;
}

/** The text of each file of a commit that `isWanted` picks, by its path from the root. */
export async function journalsAt(
  root: string,
  commit: string,
  isWanted: (path: string) => boolean,
): Promise<Map<string, string>> {
  const entries = (await listTree(root, commit)).filter(({ path, mode }) => mode !== SYMLINK_MODE && isWanted(path));
  return new Map((await readEntries(root, entries)).map(({ path, content }) => [path, content.toString()]));
}
