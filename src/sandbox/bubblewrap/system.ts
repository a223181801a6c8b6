import { existsSync, lstatSync, readdirSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, isAbsolute, join } from 'node:path';
import { isWithin } from '../../basics/paths.js';
import { searchPath } from '../environment.js';
import { realPath } from '../visible-paths.js';

// No /run and no /var: they hold the sockets of services, a container engine's among them.
const SYSTEM = ['/usr', '/bin', '/sbin', '/lib', '/lib32', '/lib64', '/libx32', '/etc', '/opt', '/nix/store'];
/** Often a link into /run. */
const RESOLVER = '/etc/resolv.conf';
/** What the programs in a `bin` folder load from beside it, Homebrew's and a Python environment's included. */
const BESIDE_BIN = ['lib', 'lib64', 'libexec', 'include', 'share', 'Cellar', 'opt', 'pyvenv.cfg'];
const READABLE_BY_ALL = 0o004;

/** The Node that runs us. If it lies in a home folder, only its installation is shown. */
function nodeInstallation(): string[] {
  const prefix = dirname(dirname(process.execPath));
  const installed = ['include/node', 'lib/node_modules/npm'].some((path) => existsSync(join(prefix, path)));
  return installed ? [dirname(process.execPath), join(prefix, 'lib'), join(prefix, 'include')] : [process.execPath];
}

/** The system's folders, Node, and the tools on `PATH` that lie in no hidden folder. */
export function systemPaths(env: NodeJS.ProcessEnv, hidden: string[]): string[] {
  const tools = searchPath(env)
    .filter((entry) => isAbsolute(entry) && !isWithin(realPath(tmpdir()) ?? '/tmp', realPath(entry) ?? entry))
    .flatMap((entry) => [
      entry,
      ...(basename(entry) === 'bin' ? BESIDE_BIN : []).map((name) => join(entry, '..', name)),
    ]);
  const shown = [...new Set([...SYSTEM, RESOLVER, ...tools])].filter((path) => {
    const real = realPath(path);
    return real && !hidden.some((folder) => isWithin(real, folder));
  });
  // What a workflow's `setup-*` steps installed may lie in the runner's own, hidden folder.
  return [...shown, ...nodeInstallation(), ...(env.RUNNER_TOOL_CACHE ? [env.RUNNER_TOOL_CACHE] : [])];
}

/** Root still owns its files in the sandbox, so what /etc keeps from other users has to be hidden. */
export function rootOnlyPaths(folder = '/etc', depth = 2): string[] {
  if (process.getuid?.() !== 0) return [];
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const path = join(folder, entry.name);
    const stats = entry.isSymbolicLink() ? undefined : lstatSync(path, { throwIfNoEntry: false });
    if (!stats) return [];
    if (!(stats.mode & READABLE_BY_ALL)) return stats.size > 0 || stats.isDirectory() ? [path] : [];
    return stats.isDirectory() && depth > 1 ? rootOnlyPaths(path, depth - 1) : [];
  });
}
