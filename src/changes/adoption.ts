import { git } from '../git/git.js';
import type { Change } from './change.js';

const WORKFLOWS = '.github/workflows';

/** Whether the change adds the repository's first workflow that speaks of skill-evals. */
export async function addsFirstWorkflow(root: string, { base, files }: Change): Promise<boolean> {
  // The workflows may lie above the root, where only the configuration shows the change.
  if (!files.some((file) => file.startsWith(`${WORKFLOWS}/`) || file.startsWith('skill-evals.y'))) return false;
  const has = async (where: string): Promise<boolean> =>
    (await git(root, ['grep', '-l', '-e', 'skill-evals', where, '--', `:/${WORKFLOWS}`], { answers: [1] })) !== '';
  return Promise.all([has(base), has('--untracked')]).then(
    ([before, now]) => now && !before,
    () => false,
  );
}
