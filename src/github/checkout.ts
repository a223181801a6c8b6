import { existsSync, readdirSync, realpathSync, statSync } from 'node:fs';
import { mkdtemp } from 'node:fs/promises';
import { homedir, tmpdir } from 'node:os';
import { dirname, join, sep } from 'node:path';
import { fromRoot, isWithin, lineOfFolders } from '../basics/paths.js';
import { SetupError } from '../basics/problem.js';
import { tryOr } from '../basics/try-or.js';
import { readChange } from '../changes/change.js';
import { checkCheckout } from '../changes/checkout.js';
import { addGitConfig, findCommit, git, isRepository } from '../git/git.js';
import { allowLazyFetches } from '../git/remote.js';
import { CONFIGURATION_FILES } from '../options/file.js';
import type { Settings } from '../options/schema.js';

/** The workspace, and each repository between it and the root: `path:` puts a checkout below the workspace. */
function checkoutsOver(root: string, workspace: string): string[] {
  const between = isWithin(root, workspace) ? lineOfFolders(fromRoot(workspace, root)) : ['.'];
  return between.map((folder) => join(workspace, folder)).filter((folder) => existsSync(join(folder, '.git')));
}

/** Before 2.38, git takes `safe.directory` only from a file. This one includes the user's own, which it stands in for. */
async function trustInFile(folders: string[], env: NodeJS.ProcessEnv): Promise<void> {
  const home = env.HOME || homedir();
  const own = env.GIT_CONFIG_GLOBAL
    ? [env.GIT_CONFIG_GLOBAL]
    : [join(env.XDG_CONFIG_HOME || join(home, '.config'), 'git/config'), join(home, '.gitconfig')];
  const file = join(await mkdtemp(join(env.RUNNER_TEMP || tmpdir(), 'skill-evals-')), 'gitconfig');
  const add = (key: string, value: string): Promise<string> =>
    git(dirname(file), ['config', '--file', file, '--add', key, value]);
  for (const path of own) await add('include.path', path);
  for (const folder of folders) await add('safe.directory', folder);
  env.GIT_CONFIG_GLOBAL = file;
}

/**
 * Lets git work in the job's checkout, which in a `container:` job belongs to another user, and with `sparse-checkout`
 * lacks files. Never rejects: the first command that needs git says what is wrong.
 */
export async function openCheckout(root: string, token: string | undefined): Promise<void> {
  const real = tryOr(() => realpathSync(root), undefined);
  if (!real) return;
  const checkouts = checkoutsOver(real, process.cwd());
  const trusted = checkouts.map((folder) => folder.replaceAll(sep, '/'));
  addGitConfig(
    process.env,
    trusted.map((folder) => ['safe.directory', folder]),
  );
  const isForeign = checkouts.some((folder) => statSync(folder).uid !== (process.getuid?.() ?? 0));
  if (isForeign) await trustInFile(trusted, process.env).catch(() => {});
  await allowLazyFetches(real, token).catch(() => {});
}

/** Throws `SetupError` where the root is in no repository, or this git could not send a token. */
async function requireUsable(root: string): Promise<void> {
  const version = /\d+\.\d+/.exec(await git(root, ['version']))?.[0] ?? '';
  if (version.localeCompare('2.32', 'en', { numeric: true }) < 0) {
    const message = `The base could not be fetched with git ${version}, which cannot be given a token or a trusted folder.`;
    throw SetupError.of('old-git', message, 'Install git 2.32 or later before `actions/checkout` runs.');
  }
  if (await isRepository(root)) return;
  const below = readdirSync(root).find((name) => existsSync(join(root, name, '.git')));
  const remedy = below
    ? `Set \`root: ${fromRoot(process.cwd(), join(root, below))}\`, where the repository is checked out.`
    : 'Run `actions/checkout` first, with git installed. If it has a `path`, give that as `root`.';
  throw SetupError.of('not-a-repository', `${root} is not in a git repository, so it has no base.`, remedy);
}

/** For a `catch` after a fetch: throws the fault of the checkout or the machine, if there is one, in place of `error`. */
export async function blameCheckout(root: string, error: unknown): Promise<never> {
  if (error instanceof SetupError) await requireUsable(root);
  throw error;
}

/** For a run with no base, which would else pass without the skills that the checkout lacks. Throws `SetupError`. */
export async function requireAllSkills(settings: Settings): Promise<void> {
  const { root } = settings;
  if (!(await isRepository(root)) || !(await findCommit(root, 'HEAD'))) return;
  const change = await readChange(root, 'HEAD', { exact: true });
  try {
    // It needs what a change to the configuration needs, since that can select every case too.
    await checkCheckout({ ...change, files: CONFIGURATION_FILES }, settings);
  } catch (error) {
    if (!(error instanceof SetupError)) throw error;
    const reworded = (message: string): string => message.replace('The change concerns skills', 'All skills are run');
    throw new SetupError(error.problems.map((each) => ({ ...each, message: reworded(each.message) })));
  } finally {
    await change.dispose();
  }
}
