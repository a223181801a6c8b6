import { constants, type Stats } from 'node:fs';
import { chmod, copyFile, lstat, mkdir, readdir, readFile, rm, stat, symlink, writeFile } from 'node:fs/promises';
import { dirname, join, posix, resolve, sep } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { isUnder } from '../../basics/paths.js';
import type { StagedFile } from '../../plan/inputs/fingerprints.js';
import { TrialError } from '../../record/trial.js';

const MAX_LISTED = 50_000;
const MAX_KEPT_FILES = 200;
const MAX_KEPT_BYTES = 10 * 1024 * 1024;
const UMASK = process.umask();
/** Installed packages and tool state are not the agent's work. */
export const NOT_WORK = /(?:^|\/)(?:\.git|node_modules|\.venv|venv|__pycache__)(?:\/|$)/;

function placeIn(workspace: string, path: string): string {
  const target = resolve(workspace, path);
  if (!target.startsWith(workspace + sep)) throw new TrialError('fixture', `${path} lies outside the workspace.`);
  return target;
}

/** Windows may refuse a link. */
const linked = (target: string, path: string): Promise<boolean> =>
  symlink(target, path, 'file').then(
    () => true,
    () => false,
  );

/** In order, so that a later entry wins. Copies are writable, whatever the originals are. */
export async function stage(workspace: string, entries: readonly StagedFile[]): Promise<void> {
  await mkdir(workspace, { recursive: true });
  for (const entry of entries) {
    const target = placeIn(workspace, entry.to);
    await mkdir(dirname(target), { recursive: true });
    if ('link' in entry && entry.link && (await linked(entry.link, target))) continue;
    if ('content' in entry) await writeFile(target, entry.content, { mode: entry.executable ? 0o755 : undefined });
    else {
      await copyFile(entry.from, target, constants.COPYFILE_FICLONE);
      await chmod(target, (await stat(entry.from)).mode & 0o100 ? 0o755 : 0o644);
    }
  }
}

export interface Snapshot {
  /** A stamp of each regular file, by path. */
  files: Map<string, string>;
  folders: string[];
  /** What `restore` cannot make: links, empty folders, unusual permissions, and whatever was skipped. */
  unrestorable: Set<string>;
}

/** Whether it is as `mkdir` or `writeFile` would make it. */
function isPlain(found: Stats): boolean {
  if (process.platform === 'win32') return !found.isSymbolicLink();
  const mode = found.mode & 0o7777;
  if (found.isDirectory()) return mode === (0o777 & ~UMASK);
  return found.isFile() && found.nlink === 1 && mode === (0o666 & ~UMASK);
}

/** Goes through a list that grows meanwhile, and leaves installed packages to the end. */
function* workFirst(folders: string[]): Generator<string> {
  for (const folder of folders) if (!NOT_WORK.test(folder)) yield folder;
  for (const folder of folders) if (NOT_WORK.test(folder)) yield folder;
}

/** Symlinks are not followed. Shallow files come first, so the limit cuts the least likely ones. */
export async function snapshot(workspace: string, skip: ReadonlySet<string> = new Set()): Promise<Snapshot> {
  const folders = (await lstat(workspace).catch(() => undefined))?.isDirectory() ? ['.'] : [];
  const taken: Snapshot = { files: new Map(), folders, unrestorable: new Set() };
  const { files, unrestorable } = taken;
  for (const folder of workFirst(folders)) {
    const entries = await readdir(join(workspace, folder), { withFileTypes: true }).catch(() => []);
    if (entries.length === 0 && folder !== '.') unrestorable.add(folder);
    for (const entry of entries) {
      const path = posix.join(folder, entry.name);
      if (files.size + folders.length >= MAX_LISTED) return taken;
      const found = await lstat(join(workspace, path)).catch(() => undefined);
      if (!found) continue;
      const stamp = found.isDirectory() ? '' : `${found.size} ${found.mtimeMs} ${found.ino}`;
      if (skip.has(path) || !isPlain(found)) unrestorable.add(`${path} ${stamp} ${found.mode}`);
      if (skip.has(path)) {
        const inner = await snapshot(join(workspace, path));
        for (const each of [...inner.files, ...inner.unrestorable]) unrestorable.add(`${path}/${each}`);
      } else if (found.isDirectory()) folders.push(path);
      else if (found.isFile()) files.set(path, stamp);
    }
  }
  return taken;
}

export interface WorkspaceChanges {
  files: string[];
  changed: string[];
  deleted: string[];
  /** Whether `changed` and `deleted` are all that differs. */
  whole: boolean;
}

export function difference(before: Snapshot, after: Snapshot): WorkspaceChanges {
  const touched = [...after.files].filter(([path, stamp]) => before.files.get(path) !== stamp).map(([path]) => path);
  const changed = touched.filter((path) => !NOT_WORK.test(path)).sort();
  const gone = [...before.files.keys()].filter((path) => !after.files.has(path));
  const deleted = gone.filter((path) => !isUnder(path, '.git')).sort();
  const folders = new Set(after.folders);
  const whole =
    changed.length === touched.length &&
    deleted.length === gone.length &&
    before.folders.every((folder) => folders.has(folder)) &&
    isDeepStrictEqual(before.unrestorable, after.unrestorable);
  return { files: [...after.files.keys()].sort(), changed, deleted, whole };
}

/** The bytes of as many of the files as the limits allow, one character to a byte. */
export async function collect(workspace: string, paths: readonly string[]): Promise<Map<string, string>> {
  const kept = new Map<string, string>();
  let room = MAX_KEPT_BYTES;
  for (const path of paths.slice(0, MAX_KEPT_FILES)) {
    const file = join(workspace, path);
    const found = await lstat(file).catch(() => undefined);
    if (!found?.isFile() || found.size > room) continue;
    const flag = constants.O_RDONLY | (constants.O_NOFOLLOW ?? 0);
    const bytes = await readFile(file, { encoding: 'latin1', flag }).catch(() => undefined);
    if (bytes === undefined) continue;
    kept.set(path, bytes);
    room -= bytes.length;
  }
  return kept;
}

/** Writes what `collect` gave. */
export async function restore(
  folder: string,
  files: ReadonlyMap<string, string>,
  deleted: readonly string[] = [],
): Promise<void> {
  for (const path of deleted) await rm(placeIn(folder, path), { force: true });
  for (const [path, bytes] of files) {
    const target = placeIn(folder, path);
    await mkdir(dirname(target), { recursive: true });
    await writeFile(target, bytes, 'latin1');
  }
}
