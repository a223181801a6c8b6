import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readChange } from '../../src/changes/change.js';
import { findCiBase } from '../../src/changes/ci-base.js';
import { basic, serveRepository } from '../servers/git.js';
import { commit, git, repository } from '../support/folders.js';
import { cloneOf, shallowCheckout } from './clones.js';

const ZEROS = '0'.repeat(40);

/** `topic` left `main` at `fork`, `main` moved on to `tip`, and `merge` joins them. */
function history() {
  const origin = repository({ a: '1' });
  const fork = commit(origin, { a: '2' });
  git(origin, 'checkout', '-qb', 'topic');
  const first = commit(origin, { ours: '1' });
  const head = commit(origin, { more: '1' });
  git(origin, 'checkout', '-q', 'main');
  const tip = commit(origin, { theirs: '1' });
  git(origin, 'checkout', '-qb', 'merge');
  git(origin, 'merge', '-q', '--no-ff', '-m', 'Merge\n\nparent 123', 'topic');
  const pullRequest = { kind: 'pull-request', headSha: head, baseBranch: 'main' } as const;
  return { origin, fork, first, head, tip, pullRequest };
}

async function filesSince(root: string, base: string | undefined) {
  const change = await readChange(root, base ?? '', { exact: true });
  await change.dispose();
  return change.files;
}

test("a depth-1 merge checkout is compared with the merge's first parent", async () => {
  const { origin, tip, pullRequest } = history();
  const root = shallowCheckout(origin, 'merge');
  expect(await findCiBase(root, pullRequest)).toBe(tip);
  expect(await filesSince(root, tip)).toEqual(['more', 'ours']);
});

test('a head checkout is compared with where it forked, and a full clone stays full', async () => {
  const { origin, fork, pullRequest } = history();
  const [shallow, full] = [shallowCheckout(origin, 'topic'), cloneOf(origin, '-b', 'topic')];
  expect(await findCiBase(shallow, pullRequest)).toBe(fork);
  expect(await filesSince(shallow, fork)).toEqual(['more', 'ours']);
  expect(await findCiBase(full, pullRequest)).toBe(fork);
  expect(git(full, 'rev-parse', '--is-shallow-repository')).toBe('false');
});

test('a head that is itself a merge, or lies far behind, finds its base too', async () => {
  const { origin, tip } = history();
  git(origin, 'checkout', '-q', 'topic');
  git(origin, 'merge', '-q', '--no-ff', '-m', 'Catch up', 'main');
  const headSha = git(origin, 'rev-parse', 'HEAD');
  let far = tip;
  for (let n = 0; n < 70; n++) far = git(origin, 'commit-tree', '-p', far, '-m', `${n}`, `${tip}^{tree}`);
  git(origin, 'branch', '-f', 'main', far);
  expect(
    await findCiBase(shallowCheckout(origin, 'topic'), { kind: 'pull-request', headSha, baseBranch: 'main' }),
  ).toBe(tip);
});

test('a checkout of the base branch is refused, since it would show no change', async () => {
  const { origin, pullRequest } = history();
  await expect(findCiBase(shallowCheckout(origin, 'main'), pullRequest)).rejects.toThrow(/does not hold the pull/);
});

test('a push is compared with what came before, else with the default branch, else with nothing', async () => {
  const { origin, fork, first } = history();
  const push = (ref: string, before: string) =>
    findCiBase(shallowCheckout(origin, ref), { kind: 'push', before, defaultBranch: 'main' });
  const lost = 'a'.repeat(40);
  expect(await push('topic', first)).toBe(first);
  expect(await push('topic', ZEROS)).toBe(fork);
  expect(await push('topic', lost)).toBe(fork);
  expect(await push('main', lost)).toBeUndefined();
});

test('a merge group is compared with its base, and only the id of a commit is taken for one', async () => {
  const { origin, tip } = history();
  const root = shallowCheckout(origin, 'merge');
  expect(await findCiBase(root, { kind: 'merge-group', baseSha: tip })).toBe(tip);
  await expect(findCiBase(root, { kind: 'merge-group', baseSha: '--all' })).rejects.toThrow(/not the id of a commit/);
});

test('a private repository is fetched with the token, which is stored nowhere and replaces a stored one', async () => {
  const { origin, tip, first, pullRequest } = history();
  const root = shallowCheckout(origin, 'merge');
  const url = await serveRepository(cloneOf(origin, '--bare'), { 'made-up': 'read' });
  git(root, 'remote', 'set-url', 'origin', url);
  await expect(findCiBase(root, pullRequest)).rejects.toThrow(/could not be fetched.*contents: read/s);
  await expect(findCiBase(root, { kind: 'push', before: first, defaultBranch: 'main' })).rejects.toThrow(/fetched/);
  git(root, 'config', `http.${new URL(url).origin}/.extraheader`, `AUTHORIZATION: ${basic('stored')}`);
  const config = readFileSync(join(root, '.git/config'), 'utf8');
  expect(await findCiBase(root, pullRequest, 'made-up')).toBe(tip);
  expect(readFileSync(join(root, '.git/config'), 'utf8')).toBe(config);
});

test('a checkout of some other branch is refused, and one of a later commit of the pull request is not', async () => {
  const { origin, fork, first, pullRequest } = history();
  git(origin, 'branch', 'release', fork);
  const intoRelease = { ...pullRequest, baseBranch: 'release' };
  await expect(findCiBase(shallowCheckout(origin, 'main'), intoRelease)).rejects.toThrow(/does not hold the pull/);
  expect(await findCiBase(shallowCheckout(origin, 'topic'), { ...intoRelease, headSha: first })).toBe(fork);
});
