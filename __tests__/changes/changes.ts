import { onTestFinished } from 'vitest';
import { type Change, readChange } from '../../src/changes/change.js';
import { mergeSettings } from '../../src/options/load.js';
import { git, skillFile } from '../support/folders.js';

export async function changeOf(root: string, ref = 'HEAD~', exact = false) {
  const change = await readChange(root, ref, { exact });
  onTestFinished(() => change.dispose());
  return change;
}

export const baseOf = (change: Change, given = {}) => change.loadBase(mergeSettings(given));

/** The folder of the base, with all of it on disk. */
export async function wholeBase(change: Change) {
  const base = await baseOf(change);
  base.materialize?.('.');
  return base.root;
}

export const withFileProtocol = (root: string, ...args: string[]) =>
  git(root, '-c', 'protocol.file.allow=always', ...args);

export const skill = (path: string, each: object = {}) => ({
  [`${path}/SKILL.md`]: skillFile(path.split('/').at(-1) ?? '', 'Does a job.'),
  [`${path}/evals/evals.json`]: { evals: [{ id: 1, prompt: 'Do it', assertions: ['Done'], ...each }] },
});
