import { mkdir, rename } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { ISOLATED } from '../../git/first-commit.js';
import { gitBytes } from '../../git/git.js';
import { NOT_WORK, stage, type WorkspaceChanges } from './workspace.js';

/** Gives the unified diff from a workspace's start to now. It can be called once. */
export type Differ = (changes: Pick<WorkspaceChanges, 'changed' | 'deleted'>) => Promise<string>;

const DIFF = ['diff', '--no-index', '--no-prefix', '--no-ext-diff', '--no-textconv', '--no-color', '--no-renames'];

/**
 * Copies a workspace's regular files into the empty folder `aside`. Our git runs outside the sandbox, so it compares only
 * copies, and never reads the workspace's own repository, which the agent can configure.
 */
export async function startDiff(workspace: string, files: string[], aside: string): Promise<Differ> {
  const copy = (folder: string, paths: string[]): Promise<void> =>
    stage(
      join(aside, folder),
      paths.map((path) => ({ from: join(workspace, path), path, to: path })),
    );
  const kept = new Set(files.filter((path) => !NOT_WORK.test(path)));
  await copy('start', [...kept]);
  return async ({ changed, deleted }) => {
    await Promise.all([copy('a', []), copy('b', changed)]);
    for (const path of [...changed, ...deleted].filter((each) => kept.has(each))) {
      await mkdir(dirname(join(aside, 'a', path)), { recursive: true });
      await rename(join(aside, 'start', path), join(aside, 'a', path));
    }
    const diff = await gitBytes(aside, [...DIFF, 'a', 'b'], { ...ISOLATED, answers: [1] });
    // For a file that only one side has, git names that side twice.
    return diff.toString().replace(/^diff --git [ab]\/(.+) [ab]\/\1$/gm, 'diff --git a/$1 b/$1');
  };
}
