import { devNull } from 'node:os';
import { GitError, git, gitBytes, gitList } from './git.js';

export interface TreeEntry {
  mode: string;
  object: string;
  path: string;
}

export const SYMLINK_MODE = '120000';
export const SUBMODULE_MODE = '160000';

export const isFileEntry = ({ mode }: TreeEntry): boolean => mode.startsWith('100');

/** The files of a commit that lie under `folder`, relative to it. */
export async function listTree(folder: string, commit: string): Promise<TreeEntry[]> {
  return (await gitList(folder, ['ls-tree', '-r', '-z', commit])).map((line) => {
    const tab = line.indexOf('\t');
    const [mode = '', , object = ''] = line.slice(0, tab).split(' ');
    return { mode, object, path: line.slice(tab + 1) };
  });
}

export function emptyTree(folder: string): Promise<string> {
  return git(folder, ['hash-object', '-t', 'tree', devNull]);
}

/** As `listTree`, for the files that match a pathspec. Git does the searching, which counts in a large tree. */
export async function findInTree(folder: string, commit: string, pathspecs: string[]): Promise<TreeEntry[]> {
  const args = ['diff-tree', '-r', '-z', '--relative', commit, await emptyTree(folder), '--', ...pathspecs];
  const fields = await gitList(folder, args);
  return fields.flatMap((field, at) => {
    const [mode = '', , object = ''] = field.slice(1).split(' ');
    return at % 2 === 0 ? [{ mode, object, path: fields[at + 1] ?? '' }] : [];
  });
}

/** Each named blob as it is stored, with no filter run, or undefined where the name leads to none. */
async function findBlobs(folder: string, names: string[]): Promise<(Buffer | undefined)[]> {
  if (names.length === 0) return [];
  const output = await gitBytes(folder, ['cat-file', '--batch'], { input: `${names.join('\n')}\n` });
  let at = 0;
  return names.map(() => {
    const end = output.indexOf('\n', at);
    const header = /^[0-9a-f]+ (\w+) (\d+)$/.exec(output.toString('utf8', at, end));
    at = end + 1;
    if (!header) return undefined;
    const content = output.subarray(at, at + Number(header[2]));
    at += content.length + 1;
    return header[1] === 'blob' ? content : undefined;
  });
}

/** The entries with their content, read by one process. */
export async function readEntries(folder: string, entries: TreeEntry[]): Promise<(TreeEntry & { content: Buffer })[]> {
  const objects = entries.map((entry) => entry.object);
  const blobs = await findBlobs(folder, objects);
  return entries.map((entry, index) => {
    const content = blobs[index];
    if (!content) throw new GitError('cat-file', `the repository lacks the content of ${entry.path}.`);
    return { ...entry, content };
  });
}

/** The text of each file that the commit has, by its path relative to `folder`. */
export async function readFilesAt(folder: string, commit: string, paths: string[]): Promise<Map<string, string>> {
  // The request is one name to a line.
  const asked = paths.filter((path) => !path.includes('\n') && !path.startsWith('../'));
  const names = asked.map((path) => `${commit}:./${path}`);
  const blobs = await findBlobs(folder, names);
  return new Map(asked.flatMap((path, index) => (blobs[index] ? [[path, blobs[index].toString()] as const] : [])));
}
