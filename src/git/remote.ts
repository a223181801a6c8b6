import { configureCheckout, findCommit, type GitOptions, git } from './git.js';

export const REMOTE = 'origin';

/** Options that let git talk to the remote with `token`. Without one, git uses whatever the checkout has. */
export async function remoteAccess(root: string, token: string | undefined): Promise<GitOptions> {
  if (!token) return {};
  const url = await git(root, ['remote', 'get-url', REMOTE]);
  if (!/^https?:\/\//i.test(url)) return {};
  const key = `http.${url}.extraHeader`;
  const header = `Authorization: Basic ${Buffer.from(`x-access-token:${token}`).toString('base64')}`;
  // The empty value drops a header that the checkout stored: servers refuse a request with two.
  return {
    config: [
      [key, ''],
      [key, header],
    ],
  };
}

/** In a partial clone any command that reads a file may have to fetch it, so there they all get the token. */
export async function allowLazyFetches(root: string, token: string | undefined): Promise<void> {
  if ((await git(root, ['config', '--bool', `remote.${REMOTE}.promisor`], { answers: [1] })) !== 'true') return;
  const { config = [] } = await remoteAccess(root, token);
  configureCheckout(await git(root, ['rev-parse', '--show-toplevel']), config);
}

export async function isShallow(root: string): Promise<boolean> {
  return (await git(root, ['rev-parse', '--is-shallow-repository'])) === 'true';
}

/** Fetches exactly `refspecs`. `depth` applies only to a clone that is shallow already, so a full one stays full. */
export async function fetchRefs(root: string, refspecs: string[], depth: number, access: GitOptions): Promise<void> {
  const flags = ['--no-tags', '--no-recurse-submodules', '--no-write-fetch-head', '--no-auto-gc', '--refmap='];
  if (await isShallow(root)) flags.push(`--depth=${depth}`);
  await git(root, ['fetch', ...flags, REMOTE, ...refspecs], access);
}

/** The commit at the tip of a branch on the remote, if the branch exists. */
export async function remoteTip(root: string, branch: string, access: GitOptions): Promise<string | undefined> {
  const ref = `refs/heads/${branch}`;
  const lines = (await git(root, ['ls-remote', REMOTE, ref], access)).split('\n');
  return lines.find((line) => line.endsWith(`\t${ref}`))?.split('\t')[0];
}

/** Fetches the tip of a remote branch without moving any ref, and resolves to it if the branch exists. */
export async function fetchBranch(root: string, branch: string, access: GitOptions): Promise<string | undefined> {
  const tip = await remoteTip(root, branch, access);
  if (tip && !(await findCommit(root, tip))) await fetchRefs(root, [tip], 1, access);
  return tip;
}
