import { existsSync, realpathSync, statSync } from 'node:fs';
import { homedir, tmpdir, userInfo } from 'node:os';
import { dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { resultsFolder } from '../cache-folder.js';
import type { Settings } from '../options/schema.js';
import { isWithin } from '../paths.js';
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

/** A `contested` mount lies where another sandboxed process can write, and so swap it for a link at any moment. */
type Layer = (Mount & { contested: boolean }) | { path: string; access: 'hidden'; folder: boolean };

/** What a sandboxed process sees of the host's files. Later layers lie over earlier ones. */
export interface View {
  layers: Layer[];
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

/** The folders above a path, from the outermost. */
function parentsOf(path: string): string[] {
  const parent = dirname(path);
  return parent === path ? [] : [...parentsOf(parent), parent];
}

/** A hidden path stays hidden inside a wider mount; a mount of that path itself, or of a part of it, shows. */
function arrange(mounts: Map<string, Layer>, aliases: Map<string, string>, hidden: string[]): View {
  // The temporary folder holds the other trials.
  const masks = [...new Set([...hidden, realPath(tmpdir()) ?? join(sep, 'tmp')])].flatMap((path): Layer[] => {
    const stats = mounts.has(path) ? undefined : statSync(path, { throwIfNoEntry: false });
    return stats ? [{ path, access: 'hidden', folder: stats.isDirectory() }] : [];
  });
  const layers: Layer[] = [];
  const accessAt = (path: string): string => layers.findLast((layer) => isWithin(path, layer.path))?.access ?? 'hidden';
  for (const layer of [...mounts.values(), ...masks].sort((a, b) => a.path.length - b.path.length)) {
    if (accessAt(layer.path) !== layer.access) layers.push(layer);
  }
  const links = [...aliases]
    .filter(([path]) => accessAt(path) === 'hidden' && !parentsOf(path).some((parent) => aliases.has(parent)))
    .map(([path, target]) => ({ path, target }));
  return { layers, links };
}

/** Gives each launch its view. It remembers where processes could write, since they may have left links there. */
export function createViewer(shared: Mount[], hidden: string[]): (launch: Launch) => View {
  const exposed = new Set<string>();
  return (launch) => {
    const writable = [launch.home, ...launch.writable].map((path): Mount => ({ path, access: 'write' }));
    const wanted = [...shared, ...readOnly(launch.readable), ...writable].map((mount) => ({
      ...mount,
      path: resolve(mount.path),
    }));
    for (const { path, access } of wanted) if (access === 'write') exposed.add(path);
    const mounts = new Map<string, Layer>();
    const aliases = new Map<string, string>();
    for (const { path, access } of wanted) {
      const real = realPath(path);
      const within = parentsOf(path).find((parent) => exposed.has(parent));
      if (!real || (within && real !== join(realPath(within) ?? within, relative(within, path)))) continue;
      if (mounts.get(real)?.access !== 'write')
        mounts.set(real, { path: real, access, contested: within !== undefined });
      if (real !== path) aliases.set(path, real);
    }
    return arrange(mounts, aliases, hidden);
  };
}
