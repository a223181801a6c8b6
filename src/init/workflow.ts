import { readdir, readFile } from 'node:fs/promises';
import { join, posix, resolve } from 'node:path';
import template from '../../examples/workflows/two-jobs.yml?raw';
import { fromRoot } from '../basics/paths.js';
import { git, isRepository } from '../git/git.js';
import { createFile, type Written } from './create-file.js';

const FOLDER = '.github/workflows';
export const WORKFLOW = `${FOLDER}/skill-evals.yml`;

/** A workflow under another name may use the Action already, and a second one would pay for every trial twice. */
async function findWorkflow(top: string): Promise<string | undefined> {
  const names = await readdir(join(top, FOLDER)).catch(() => []);
  for (const path of names.filter((name) => /\.ya?ml$/.test(name)).map((name) => posix.join(FOLDER, name))) {
    const text = await readFile(join(top, path), 'utf8').catch(() => '');
    if (/^\s*(?:- )?uses:.*\/skill-evals@/m.test(text)) return path;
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
export async function writeWorkflow(root: string): Promise<Written> {
  const inGit = await isRepository(root);
  const top = inGit ? resolve(root, await git(root, ['rev-parse', '--show-cdup'])) : root;
  const branch = inGit ? await defaultBranch(root) : 'main';
  let text = template;
  if (branch !== 'main') text = text.replace('[main]', () => JSON.stringify([branch]));
  if (top !== root) {
    const input = `root: ${JSON.stringify(fromRoot(top, root))}`;
    text = text.replace(/skill-evals@.*\n +with:\n( +)/g, (step, indent) => `${step}${input}\n${indent}`);
  }
  const { path, action } = await createFile(top, (await findWorkflow(top)) ?? WORKFLOW, text);
  return { path: fromRoot(root, join(top, path)), action };
}
