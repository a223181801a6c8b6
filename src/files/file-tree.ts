import { execFile } from 'node:child_process';
import { type Dirent, readdirSync } from 'node:fs';
import { join, posix } from 'node:path';
import { promisify } from 'node:util';
import ignore, { type Ignore } from 'ignore';
import { memoize } from '../basics/memoize.js';
import { tryOr } from '../basics/try-or.js';
import { leaves, locate, realPath } from './location.js';
import { readTextIfAble } from './read-text.js';

/** The files under a root. All paths are relative to it. */
export interface Tree {
  /** Sorted within each folder. A symlink is among them if it leads to a file in the repository. */
  files: string[];
  /** Each symlink's real target, which may lie outside. */
  links: Map<string, string>;
  /** The topmost files and folders that were not entered. */
  ignored: string[];
}

type IsIgnored = (path: string, isFolder: boolean) => boolean;

/** `committed` says that the root is a copy of a commit, where a file that matches `.gitignore` was added on purpose. */
export async function readTree(root: string, committed: boolean): Promise<Tree> {
  const isIgnored = committed ? () => false : ((await askGit(root)) ?? readIgnoreFiles(root));
  const tree: Tree = { files: [], links: new Map(), ignored: [] };
  walk(root, '.', tree, isIgnored);
  return tree;
}

/** Adds what lies under a folder to the tree. */
export function walk(root: string, folder: string, tree: Tree, isIgnored: IsIgnored = () => false): void {
  for (const entry of entriesOf(root, folder)) {
    const path = folder === '.' ? entry.name : `${folder}/${entry.name}`;
    if (entry.name === '.git') continue;
    if (entry.name === 'node_modules' || isIgnored(path, entry.isDirectory())) tree.ignored.push(path);
    else if (entry.isDirectory()) walk(root, path, tree, isIgnored);
    else if (entry.isFile()) tree.files.push(path);
    else if (entry.isSymbolicLink()) {
      const target = realPath(root, path);
      if (target === undefined) continue;
      tree.links.set(path, target);
      if (!leaves(target) && locate(root, path) === 'file') tree.files.push(path);
    }
  }
}

/** A folder's entries in an order that is the same everywhere; none if it cannot be listed. */
export function entriesOf(root: string, folder: string): Dirent[] {
  const entries = tryOr(() => readdirSync(join(root, folder), { withFileTypes: true }), []);
  return entries.sort((a, b) => (a.name < b.name ? -1 : 1));
}

/** Only git knows that a tracked file is not ignored, whatever the patterns say. */
async function askGit(root: string): Promise<IsIgnored | undefined> {
  const args = ['ls-files', '-z', '--others', '--ignored', '--exclude-standard', '--directory'];
  const result = await promisify(execFile)('git', args, { cwd: root, maxBuffer: 2 ** 28 }).catch(() => undefined);
  const ignored = new Set(result?.stdout.split('\0'));
  // The root may itself lie in an ignored folder of some other repository.
  if (!result || ignored.has('./')) return undefined;
  return (path, isFolder) => ignored.has(isFolder ? `${path}/` : path);
}

function readIgnoreFiles(root: string): IsIgnored {
  const fresh = (): Ignore => ignore({ allowRelativePaths: true, ignorecase: false });
  const rulesFor: (folder: string) => Ignore = memoize((folder) => {
    const inherited = folder === '.' ? fresh() : rulesFor(posix.dirname(folder));
    const own = patternsIn(root, folder);
    return own.length > 0 ? fresh().add(inherited).add(own) : inherited;
  });
  return (path, isFolder) => rulesFor(posix.dirname(path)).ignores(isFolder ? `${path}/` : path);
}

/** A folder's `.gitignore`, rewritten to hold from the root. */
function patternsIn(root: string, folder: string): string[] {
  const path = posix.join(folder, '.gitignore');
  const text = locate(root, path) === 'file' ? (readTextIfAble(root, path) ?? '') : '';
  const prefix = folder === '.' ? '' : `/${folder.replace(/[[\]*?\\]/g, '\\$&')}`;
  return (text.match(/^[^#\s].*/gm) ?? []).map((line) => {
    const [, not = '', pattern = ''] = /^(!?)(.*)/.exec(line) ?? [];
    const isAnchored = /\/./.test(pattern.trimEnd());
    return prefix ? `${not}${prefix}/${isAnchored ? pattern.replace(/^\//, '') : `**/${pattern}`}` : line;
  });
}
