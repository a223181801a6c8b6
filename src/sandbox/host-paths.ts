import { existsSync } from 'node:fs';
import { homedir, userInfo } from 'node:os';
import { dirname, isAbsolute, join, resolve } from 'node:path';
import { resultsFolder } from '../basics/cache-folder.js';
import { type Problem, SetupError } from '../basics/problem.js';
import { tryOr } from '../basics/try-or.js';
import type { Settings } from '../options/schema.js';
import { pickVariables } from './environment.js';
import type { Mount } from './sandbox.js';
import { parentsOf, realPath } from './visible-paths.js';

const RUNNER_FOLDERS = ['GITHUB_WORKSPACE', 'RUNNER_WORKSPACE', 'RUNNER_TEMP'];
const RUNNER_FILES = [
  'GITHUB_ENV',
  'GITHUB_OUTPUT',
  'GITHUB_PATH',
  'GITHUB_STATE',
  'GITHUB_STEP_SUMMARY',
  'GITHUB_EVENT_PATH',
];
/** A service account's home may be one of these, and hiding it would hide the system. */
const NOT_A_HOME = /^\/(usr\/?)?(s?bin)?$/;

/** The nearest folder at or above `path` that holds `name`, short of the system's root. */
function nearestHolding(path: string, name: string): string[] {
  const candidates = [...parentsOf(path), path].filter((folder) => dirname(folder) !== folder);
  return candidates.filter((folder) => existsSync(join(folder, name))).slice(-1);
}

/** The real paths of what no trial may see: the checkout, `hidden`, the user's home, our cache and the runner's files. */
export function privatePaths(root: string, hidden: string[], env: NodeJS.ProcessEnv): string[] {
  // `.git` may hold a token, so it stays hidden from hooks that are shown a skill at the top of the checkout.
  const checkout = nearestHolding(root, '.git').flatMap((top) => [top, join(top, '.git')]);
  // The user's id may have no account, as in many containers.
  const accountHome = tryOr(() => [userInfo().homedir], []);
  const homes = [env.HOME || homedir(), ...accountHome].filter((home) => !NOT_A_HOME.test(home));
  const runner = Object.values(pickVariables(env, [...RUNNER_FOLDERS, ...RUNNER_FILES]));
  // A self-hosted runner keeps its own credentials where it is installed, which is often under /opt.
  const installation = env.RUNNER_TEMP ? nearestHolding(env.RUNNER_TEMP, '.runner') : [];
  const paths = [root, ...checkout, ...hidden, ...homes, ...runner, ...installation, resultsFolder(env)];
  return [...new Set(paths.flatMap((path) => realPath(path) ?? []))];
}

/** The `mount` option. Throws `SetupError` for every mount and device that does not exist. */
export function extraMounts(settings: Pick<Settings, 'root' | 'mount' | 'device'>, env: NodeJS.ProcessEnv): Mount[] {
  const mounts = settings.mount.map((text): Mount => {
    const path = text.replace(/:r[ow]$/, '').replace(/^~(?=$|[\\/])/, () => env.HOME || homedir());
    return { path: resolve(settings.root, path), access: text.endsWith(':rw') ? 'write' : 'read' };
  });
  const missing = (option: string, paths: string[]): Problem[] =>
    paths
      .filter((path) => !isAbsolute(path) || !existsSync(path))
      .map((path) => ({
        level: 'error',
        code: `missing-${option}`,
        message: `The ${option} ${path} does not exist.`,
        remedy: `Correct the path, or take it out of the \`${option}\` option.`,
      }));
  const paths = mounts.map((mount) => mount.path);
  const problems = [...missing('mount', paths), ...missing('device', settings.device)];
  if (problems.length > 0) throw new SetupError(problems);
  return mounts;
}
