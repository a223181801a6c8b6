import { spawnSync } from 'node:child_process';
import { type Dirent, readdirSync } from 'node:fs';
import { join, posix } from 'node:path';
import ignore, { type Ignore } from 'ignore';
import { memoize } from '../basics/memoize.js';
import { tryOr } from '../basics/try-or.js';
import { leaves, locate, realPath, suppliers } from './location.js';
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

/** Git sets these for its hooks. Inherited, they would point us at another repository or index. */
export const OF_ANOTHER_GIT = /^GIT_(DIR|WORK_TREE|INDEX_FILE|PREFIX|COMMON_DIR|OBJECT_DIRECTORY|CONFIG_PARAMETERS)$/i;

const isInstalled = (path: string): boolean => path === 'node_modules' || path.endsWith('/node_modules');

/** `ignored` is git's list of what it ignores, where the caller has it. A folder in it ends in a slash. */
export async function readTree(root: string, ignored?: string[]): Promise<Tree> {
  const isIgnored = ignored ? among(ignored) : (askGit(root, '.') ?? readIgnoreFiles(root));
  const tree: Tree = { files: [], links: new Map(), ignored: [] };
  walk(root, '.', tree, isIgnored);
  return tree;
}

/** Adds what lies under a folder to the tree. */
export function walk(root: string, folder: string, tree: Tree, inherited: IsIgnored = isInstalled): void {
  const entries = entriesOf(root, folder);
  // A submodule has rules of its own.
  const isRepository = folder !== '.' && entries.some(({ name }) => name === '.git');
  const isIgnored = (isRepository && askGit(root, folder)) || inherited;
  for (const entry of entries) {
    const path = folder === '.' ? entry.name : `${folder}/${entry.name}`;
    if (entry.name === '.git') continue;
    if (isIgnored(path, entry.isDirectory())) tree.ignored.push(path);
    else if (entry.isDirectory()) walk(root, path, tree, isIgnored);
    else if (entry.isFile()) tree.files.push(path);
    else if (entry.isSymbolicLink()) addLink(root, path, tree);
  }
}

/** Adds a symlink to the tree, unless it leads nowhere. */
export function addLink(root: string, path: string, tree: Tree): void {
  const target = realPath(root, path);
  if (target === undefined) return;
  tree.links.set(path, target);
  if (!leaves(target) && locate(root, path) === 'file') tree.files.push(path);
}

/** A folder's entries in an order that is the same everywhere; none if it cannot be listed. */
export function entriesOf(root: string, folder: string): Dirent[] {
  suppliers.get(root)?.(folder, 1);
  const entries = tryOr(() => readdirSync(join(root, folder), { withFileTypes: true }), []);
  return entries.sort((a, b) => (a.name < b.name ? -1 : 1));
}

/** Only git knows that a tracked file is not ignored, whatever the patterns say. */
function askGit(root: string, folder: string): IsIgnored | undefined {
  const args = [
    '-c',
    'core.fsmonitor=false',
    'ls-files',
    '-z',
    '--others',
    '--ignored',
    '--directory',
    '--exclude-standard',
    '--exclude=node_modules',
  ];
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !OF_ANOTHER_GIT.test(name)));
  const { status, stdout } = spawnSync('git', args, { cwd: join(root, folder), env, maxBuffer: 2 ** 28 });
  const listed = status === 0 ? stdout.toString().split('\0').slice(0, -1) : undefined;
  // The root may itself lie in an ignored folder of some other repository.
  if (!listed || listed.includes('./')) return undefined;
  return among(folder === '.' ? listed : listed.map((path) => `${folder}/${path}`));
}

function among(listed: string[]): IsIgnored {
  const ignored = new Set(listed);
  return (path, isFolder) => ignored.size > 0 && ignored.has(isFolder ? `${path}/` : path);
}

function readIgnoreFiles(root: string): IsIgnored {
  const fresh = (): Ignore => ignore({ allowRelativePaths: true, ignorecase: false });
  const rulesFor: (folder: string) => Ignore = memoize((folder) => {
    const inherited = folder === '.' ? fresh() : rulesFor(posix.dirname(folder));
    const own = patternsIn(root, folder);
    return own.length > 0 ? fresh().add(inherited).add(own) : inherited;
  });
  return (path, isFolder) => isInstalled(path) || rulesFor(posix.dirname(path)).ignores(isFolder ? `${path}/` : path);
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
