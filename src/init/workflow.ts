import { readdir, readFile } from 'node:fs/promises';
import { join, posix, resolve } from 'node:path';
import forkCommand from '../../examples/workflows/fork-command.yml?raw';
import twoJobs from '../../examples/workflows/two-jobs.yml?raw';
import { fromRoot } from '../basics/paths.js';
import { git, isRepository } from '../git/git.js';
import { createFile, type Written } from './create-file.js';

const FOLDER = '.github/workflows';
export const WORKFLOWS = {
  check: { path: `${FOLDER}/skill-evals.yml`, text: twoJobs },
  forks: { path: `${FOLDER}/skill-evals-forks.yml`, text: forkCommand },
};

/** A workflow under another name may use the Action already, and a second one would pay for every trial twice. */
async function findWorkflow(top: string, kind: keyof typeof WORKFLOWS): Promise<string | undefined> {
  const names = await readdir(join(top, FOLDER)).catch(() => []);
  for (const path of names.filter((name) => /\.ya?ml$/.test(name)).map((name) => posix.join(FOLDER, name))) {
    const text = await readFile(join(top, path), 'utf8').catch(() => '');
    const isForForks = /^\s*command: ['"]?accept\b/m.test(text);
    if (/^\s*(?:- )?uses:.*\/skill-evals@/m.test(text) && isForForks === (kind === 'forks')) return path;
  }
  return undefined;
}

async function defaultBranch(root: string): Promise<string> {
  const remote = await git(root, ['symbolic-ref', '--quiet', '--short', 'refs/remotes/origin/HEAD'], { answers: [1] });
  if (remote) return remote.replace(/^origin\//, '');
  const usual = await git(root, [
    'for-each-ref',
    '--format=%(refname:lstrip=2)',
    'refs/heads/main',
    'refs/heads/master',
  ]);
  return usual === 'master' ? usual : 'main';
}

/** GitHub reads workflows only at a repository's top, which the root may lie under. */
export async function writeWorkflow(root: string, kind: keyof typeof WORKFLOWS): Promise<Written> {
  const inGit = await isRepository(root);
  const top = inGit ? resolve(root, await git(root, ['rev-parse', '--show-cdup'])) : root;
  const branch = inGit ? await defaultBranch(root) : 'main';
  let { text } = WORKFLOWS[kind];
  if (branch !== 'main') text = text.replace('[main]', () => JSON.stringify([branch]));
  if (top !== root) {
    const input = `root: ${JSON.stringify(fromRoot(top, root))}`;
    const withCheckout = /skill-evals@.*\n +with:\n( +)(?! |command: accept)/g;
    text = text.replace(withCheckout, (step, indent) => `${step}${input}\n${indent}`);
  }
  const { path, action } = await createFile(top, (await findWorkflow(top, kind)) ?? WORKFLOWS[kind].path, text);
  return { path: fromRoot(root, join(top, path)), action };
}

/** The workflows, among these files, that still have the placeholder for the Action's account. */
export async function withPlaceholder(root: string, written: Written[]): Promise<string[]> {
  const paths = written.map(({ path }) => path).filter((path) => path.includes(FOLDER));
  const texts = await Promise.all(paths.map((path) => readFile(join(root, path), 'utf8').catch(() => '')));
  return paths.filter((_, at) => /uses: ['"]?OWNER\//.test(texts[at] ?? ''));
}
