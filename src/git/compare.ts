import { constants, existsSync, lstatSync, statSync } from 'node:fs';
import { cp, mkdtemp } from 'node:fs/promises';
import { join, posix } from 'node:path';
import { memoize } from '../basics/memoize.js';
import { lineOfFolders } from '../basics/paths.js';
import { tryOr } from '../basics/try-or.js';
import { type GitOptions, git, gitList } from './git.js';
import { SUBMODULE_MODE, SYMLINK_MODE, type TreeEntry } from './git-tree.js';
import { isOff, onIndex, type Repository } from './repository.js';

/** How one repository's working tree differs from a commit, as far as git says. Paths are from its top. */
export interface Comparison {
  /** Each path that differs, with the commit's entry if it has one. An untracked repository ends in a slash. */
  changed: Map<string, TreeEntry | undefined>;
  /** The index's links, submodules and `.gitattributes` files. */
  special: TreeEntry[];
  /** The index's entries that a sparse checkout leaves out. */
  hidden: TreeEntry[];
  /** The topmost paths that are no part of the tree, from the prefix, where git has named them all. */
  ignored?: string[];
  /** The commit's entry for a path of the index. */
  before(entry: TreeEntry): TreeEntry | undefined;
  /** The whole index, which is slow to take apart. */
  entries(): TreeEntry[];
}

const INSTALLED = /(?:^|\/)node_modules(?:\/|$)/;
/** Well within the shortest command line, that of Windows. */
const MAX_ARGUMENT_BYTES = 8000;

export const isAttributes = (path: string): boolean => path === '.gitattributes' || path.endsWith('/.gitattributes');

/** A line of `git ls-files --stage -v`: a flag, the mode, the object, the stage and the path. */
function indexEntry(line: string): TreeEntry {
  const tab = line.indexOf('\t');
  return { mode: line.slice(2, 8), object: line.slice(9, tab - 2), path: line.slice(tab + 1) };
}

function isSpecial(line: string): boolean {
  return line.startsWith(SYMLINK_MODE, 2) || line.startsWith(SUBMODULE_MODE, 2) || line.endsWith('.gitattributes');
}

async function diff(
  top: string,
  args: string[],
  options: GitOptions,
): Promise<Map<string, [TreeEntry | undefined, string]>> {
  const flags = ['--raw', '-z', '--no-abbrev', '--no-renames', '--no-ext-diff', '--ignore-submodules=dirty'];
  const fields = await gitList(top, ['diff', ...flags, ...args], options);
  const found = new Map<string, [TreeEntry | undefined, string]>();
  for (let at = 0; at < fields.length; at += 2) {
    const [mode = '', modeNow = '', object = ''] = (fields[at] ?? '').slice(1).split(' ');
    const path = fields[at + 1] ?? '';
    found.set(path, [mode === '000000' ? undefined : { mode, object, path }, modeNow]);
  }
  return found;
}

/** How the working tree differs from the index. It is the one command here that visits every file. */
async function statusOf(
  top: string,
  scope: string[],
  options: GitOptions,
): Promise<Record<'edited' | 'untracked' | 'ignored', string[]>> {
  // Asking for the branch makes git print something, which saves simple-git's 50 ms wait after silence.
  const format = ['--porcelain', '-z', '--branch', '--no-ahead-behind', '--no-renames'];
  const shown = ['--untracked-files=all', '--ignored=matching', '--ignore-submodules=dirty'];
  const lines = (await gitList(top, ['status', ...format, ...shown, ...scope], options)).slice(1);
  const marked = (mark: RegExp): string[] => lines.filter((line) => mark.test(line)).map((line) => line.slice(3));
  return { edited: marked(/^.[^ ?!]/), untracked: marked(/^\?/), ignored: marked(/^!/) };
}

/** A file system that keeps no modes calls every file executable, git's own too. */
function keepsModes({ gitFolder }: Repository): boolean {
  return process.platform !== 'win32' && (statSync(join(gitFolder, 'HEAD')).mode & constants.S_IXUSR) === 0;
}

/** One question settles a whole folder that is absent. */
function presenceIn(top: string): (path: string) => boolean {
  const hasFolder = memoize((folder: string) => existsSync(join(top, folder)));
  return (path) =>
    hasFolder(posix.dirname(path)) && !!tryOr(() => lstatSync(join(top, path), { throwIfNoEntry: false }), undefined);
}

/** Compares what lies under the repository's prefix, and the `.gitattributes` above it. The index is not written. */
export async function compareWith(repository: Repository, commit: string, scratch: string): Promise<Comparison> {
  const { top, prefix } = repository;
  // `git diff` rewrites the index that it reads, and compares that file's time with its entries'.
  const index = join(await mkdtemp(join(scratch, 'index-')), 'index');
  if (existsSync(repository.index)) await cp(repository.index, index, { preserveTimestamps: true });
  const options = onIndex(repository, index, { keepLfs: true });
  options.config.push(['diff.autoRefreshIndex', 'true'], ['core.ignoreStat', 'false']);
  if (isOff(repository, 'core.filemode') && keepsModes(repository)) options.config.push(['core.fileMode', 'true']);
  const above = prefix
    ? lineOfFolders(posix.dirname(prefix)).map((folder) => posix.join(folder, '.gitattributes'))
    : [];
  const scope = ['--', ...(prefix ? [prefix, ...above] : [])];

  let [status, staged, lines] = await Promise.all([
    statusOf(top, scope, options),
    diff(top, ['--cached', commit, ...scope], options),
    gitList(top, ['ls-files', '-z', '--stage', '-v', ...scope], options),
  ]);
  const isPresent = presenceIn(top);
  const [hidden, unwatched]: [TreeEntry[], string[]] = [[], []];
  for (const line of lines.filter((each) => each[0] !== 'H' && each[0] !== 'M')) {
    const entry = indexEntry(line);
    if (/^s/i.test(line) && !isPresent(entry.path)) hidden.push(entry);
    else unwatched.push(entry.path);
  }
  if (unwatched.length > 0) {
    // Git does not look at a file that is marked assume-unchanged or skip-worktree.
    for (const flag of ['--no-assume-unchanged', '--no-skip-worktree']) {
      await git(top, ['update-index', flag, '-z', '--stdin'], { ...options, input: `${unwatched.join('\0')}\0` });
    }
    status = await statusOf(top, scope, options);
  }
  const { edited, untracked, ignored } = status;
  // An edit may undo what is staged, so only git can tell whether such a file differs from the commit.
  const asked = edited.join().length > MAX_ARGUMENT_BYTES ? scope : ['--', ...edited];
  const onDisk = edited.length > 0 ? await diff(top, [commit, ...asked], options) : [];

  const changed = new Map([...onDisk].map(([path, [before]]) => [path, before]));
  const [isEdited, marked] = [new Set(edited), new Set(unwatched)];
  const unwatchedModes = isOff(repository, 'core.filemode');
  for (const [path, [before, mode]] of staged) {
    // Where git does not watch the disk, it need not have followed the index, which is what others will check out.
    if (!isEdited.has(path) || marked.has(path) || (unwatchedModes && before?.mode !== mode)) changed.set(path, before);
  }
  const ours = untracked.filter((path) => !INSTALLED.test(path));
  for (const path of ours) if (!changed.has(path)) changed.set(path, undefined);
  const isPlain =
    ours.length === untracked.length && ignored.every((path) => path.length > prefix.length && path.startsWith(prefix));
  return {
    changed,
    special: lines.filter(isSpecial).map(indexEntry),
    hidden,
    ignored: isPlain ? ignored.map((path) => path.slice(prefix.length)) : undefined,
    before: (entry) => (staged.has(entry.path) ? staged.get(entry.path)?.[0] : entry),
    entries: () => lines.map(indexEntry),
  };
}
