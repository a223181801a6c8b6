import { appendFile, lstat, mkdir, rename, writeFile } from 'node:fs/promises';
import { devNull } from 'node:os';
import { join } from 'node:path';
import { GitError, type GitOptions, git } from './git.js';

const NAME = 'Developer';
const EMAIL = 'developer@example.invalid';
/** As a file of git's settings has it. */
export const IDENTITY = `[user]\n\tname = ${NAME}\n\temail = ${EMAIL}\n`;
/** So that equal files give an equal commit, which agents show to their model. */
const DATE = '2025-01-01T00:00:00Z';

/** None of the user's own settings may apply: they can sign, filter or ignore files. */
export const ISOLATED: GitOptions = {
  env: {
    GIT_CONFIG_GLOBAL: devNull,
    GIT_CONFIG_NOSYSTEM: '1',
    GIT_TEMPLATE_DIR: '',
    GIT_AUTHOR_NAME: NAME,
    GIT_AUTHOR_EMAIL: EMAIL,
    GIT_AUTHOR_DATE: DATE,
    GIT_COMMITTER_NAME: NAME,
    GIT_COMMITTER_EMAIL: EMAIL,
    GIT_COMMITTER_DATE: DATE,
  },
  config: [
    ['core.excludesFile', devNull],
    ['core.attributesFile', devNull],
    ['core.safecrlf', 'false'],
    ['maintenance.auto', 'false'],
    ['gc.auto', '0'],
  ],
};

/**
 * Makes `folder` a repository whose one commit holds its files, unless it is one already or there is no git.
 * The repository is built in the empty folder `aside` and moved in last. A suite's hooks can write in `folder`, and
 * could otherwise give our git, which is outside the sandbox, a filter to run.
 */
export async function makeRepository(folder: string, aside: string): Promise<void> {
  if (await lstat(join(folder, '.git')).catch(() => undefined)) return;
  try {
    await git(aside, ['init', '--quiet', '--initial-branch=main'], ISOLATED);
  } catch (error) {
    if (error instanceof GitError && error.detail.includes('not on the PATH')) return;
    throw error;
  }
  const gitFolder = join(aside, '.git');
  await appendFile(join(gitFolder, 'config'), IDENTITY);
  // With no template git makes no such folder, and scripts that install a hook count on it.
  await mkdir(join(gitFolder, 'hooks'), { recursive: true });
  // Git refuses a file that is not in the encoding which its attributes claim.
  await mkdir(join(gitFolder, 'info'), { recursive: true });
  await writeFile(join(gitFolder, 'info', 'attributes'), '* !working-tree-encoding\n');
  const options = { ...ISOLATED, env: { ...ISOLATED.env, GIT_DIR: gitFolder, GIT_WORK_TREE: folder } };
  // Status 1 says that some file could not be added, such as a nested repository with no commit. It stays untracked.
  await git(folder, ['add', '--all', '--ignore-errors'], { ...options, answers: [1] });
  await git(folder, ['commit', '--quiet', '--allow-empty', '--message', 'Initial commit'], options);
  await rename(gitFolder, join(folder, '.git'));
}
