import { existsSync, realpathSync, statSync } from 'node:fs';
import { homedir, tmpdir, userInfo } from 'node:os';
import { dirname, isAbsolute, join, resolve, sep } from 'node:path';
import { resultsFolder } from '../cache-folder.js';
import type { Settings } from '../options/schema.js';
import { type Problem, SetupError } from '../problem.js';
import { pickVariables } from './environment.js';
import type { Launch, Mount } from './sandbox.js';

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

/** What a sandboxed process sees of the host's files. Later layers lie over earlier ones. */
export interface View {
  layers: (Mount | { path: string; access: 'hidden'; folder: boolean })[];
  /** Paths that were asked for by another name than their real one. */
  links: { path: string; target: string }[];
}

export function realPath(path: string): string | undefined {
  try {
    return realpathSync.native(path);
  } catch {
    return undefined;
  }
}

export function isWithin(path: string, folder: string): boolean {
  return path === folder || path.startsWith(folder.endsWith(sep) ? folder : folder + sep);
}

export function readOnly(paths: string[]): Mount[] {
  return paths.map((path) => ({ path, access: 'read' }));
}

function accountHome(): string[] {
  try {
    return [userInfo().homedir];
  } catch {
    // The user's id has no account, as in many containers.
    return [];
  }
}

/** The real paths of what no trial may see: `hidden`, the user's home, our cache and the runner's own files. */
export function privatePaths(hidden: string[], env: NodeJS.ProcessEnv): string[] {
  const homes = [env.HOME || homedir(), ...accountHome()].filter((home) => !NOT_A_HOME.test(home));
  const runner = Object.values(pickVariables(env, [...RUNNER_FOLDERS, ...RUNNER_FILES]));
  const paths = [...hidden, ...homes, ...runner, resultsFolder(env)];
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
  const problems = [
    ...missing(
      'mount',
      mounts.map((mount) => mount.path),
    ),
    ...missing('device', settings.device),
  ];
  if (problems.length > 0) throw new SetupError(problems);
  return mounts;
}

/** An earlier process may have put a link in a writable folder. A mount must not follow it out. */
function escapes(path: string, real: string, writable: string[]): boolean {
  return writable.some((folder) => isWithin(dirname(path), folder) && !isWithin(real, realPath(folder) ?? folder));
}

/** A hidden path stays hidden inside a wider mount; a mount of that path itself, or of a part of it, shows. */
export function viewOf(launch: Launch, shared: Mount[], hidden: string[]): View {
  const writable = [launch.home, ...launch.writable];
  const wanted = [
    ...shared,
    ...readOnly(launch.readable),
    ...writable.map((path): Mount => ({ path, access: 'write' })),
  ];
  const mounts = new Map<string, Mount>();
  const aliases = new Map<string, string>();
  for (const { path, access } of wanted) {
    const real = realPath(path);
    if (!real || escapes(resolve(path), real, writable)) continue;
    if (mounts.get(real)?.access !== 'write') mounts.set(real, { path: real, access });
    if (real !== resolve(path)) aliases.set(resolve(path), real);
  }
  // The temporary folder holds the other trials.
  const masks = [...new Set([...hidden, realPath(tmpdir()) ?? join(sep, 'tmp')])].flatMap((path) => {
    const stats = mounts.has(path) ? undefined : statSync(path, { throwIfNoEntry: false });
    return stats ? [{ path, access: 'hidden' as const, folder: stats.isDirectory() }] : [];
  });
  const layers: View['layers'] = [];
  const accessAt = (path: string): string => layers.findLast((layer) => isWithin(path, layer.path))?.access ?? 'hidden';
  for (const layer of [...mounts.values(), ...masks].sort((a, b) => a.path.length - b.path.length)) {
    if (accessAt(layer.path) !== layer.access) layers.push(layer);
  }
  const names = [...aliases.keys()];
  const links = [...aliases]
    .filter(([path]) => accessAt(path) === 'hidden' && !names.some((other) => isWithin(dirname(path), other)))
    .map(([path, target]) => ({ path, target }));
  return { layers, links };
}
