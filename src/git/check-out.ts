import { mkdir, mkdtemp } from 'node:fs/promises';
import { join } from 'node:path';
import { type GitOptions, git, gitList } from './git.js';
import type { TreeEntry } from './git-tree.js';
import { onIndex, type Repository } from './repository.js';

/** The attributes that decide which bytes a checkout gives. */
export type Conversion = Partial<Record<(typeof CONVERTING)[number], string>>;
const CONVERTING = ['text', 'crlf', 'eol', 'ident', 'working-tree-encoding', 'filter'] as const;

/** Git's checkout under one set of `.gitattributes`, away from the working tree. Paths are from the top. */
export interface Converter {
  conversions(paths: string[]): Promise<Map<string, Conversion>>;
  /** Writes the entries into a new folder, with no filter run. One whose content cannot be had is left out. */
  write(entries: TreeEntry[]): Promise<string>;
}

/** The entries whose content is here or can be fetched. Left to itself, a partial clone fetches one file at a time. */
async function obtainable({ top, config }: Repository, entries: TreeEntry[]): Promise<TreeEntry[]> {
  const remote = [...config.keys()].map((key) => /^remote\.(.+)\.promisor$/.exec(key)?.[1]).find(Boolean);
  if (!remote || entries.length === 0) return entries;
  const asInput = (some: TreeEntry[]): string => some.map(({ object }) => `${object}\n`).join('');
  const lacking = async (): Promise<Set<TreeEntry>> => {
    const args = ['rev-list', '--objects', '--no-object-names', '--missing=allow-any', '--ignore-missing', '--stdin'];
    const here = new Set((await git(top, args, { input: asInput(entries) })).split('\n'));
    return new Set(entries.filter(({ object }) => !here.has(object)));
  };
  const wanted = await lacking();
  if (wanted.size === 0) return entries;
  const flags = ['--no-tags', '--no-write-fetch-head', '--no-recurse-submodules', '--no-auto-gc', '--filter=blob:none'];
  await git(top, ['fetch', ...flags, '--stdin', remote], {
    input: asInput([...wanted]),
    config: [['fetch.negotiationAlgorithm', 'noop']],
    // What did not arrive shows below.
    answers: [1, 128],
  });
  const lost = await lacking();
  return entries.filter((entry) => !lost.has(entry));
}

/** The `.gitattributes` to go by: `only` these, or the working tree's and those that are `hidden` from it. */
type Attributes = { only: TreeEntry[] } | { hidden: TreeEntry[] };

export function converterOf(repository: Repository, scratch: string, from: Attributes): Converter {
  const { top, gitFolder } = repository;
  const attributes = 'only' in from ? from.only : from.hidden;
  const prepare = async (entries: TreeEntry[]): Promise<{ folder: string; options: GitOptions }> => {
    const home = await mkdtemp(join(scratch, 'files-'));
    const folder = join(home, 'tree');
    await mkdir(folder);
    const options = onIndex(repository, join(home, 'index'));
    // Git reads `.gitattributes` from the working tree, and from the index where that has none.
    Object.assign(options.env, { GIT_DIR: gitFolder, GIT_WORK_TREE: 'only' in from ? folder : top });
    const input = [...attributes, ...entries].map(({ mode, object, path }) => `${mode} ${object}\t${path}\0`);
    if (input.length > 0) await git(top, ['update-index', '-z', '--index-info'], { ...options, input: input.join('') });
    return { folder, options };
  };
  const asInput = (paths: string[]): string => `${paths.join('\0')}\0`;
  return {
    async conversions(paths) {
      const found = new Map<string, Conversion>();
      if (paths.length === 0) return found;
      const { options } = await prepare([]);
      const fields = await gitList(top, ['check-attr', '-z', '--all', '--stdin'], {
        ...options,
        input: asInput(paths),
      });
      for (let at = 0; at < fields.length; at += 3) {
        const [path = '', name, value] = fields.slice(at, at + 3);
        const key = CONVERTING.find((each) => each === name);
        if (key) found.set(path, { ...found.get(path), [key]: value });
      }
      return found;
    },
    async write(wanted) {
      const entries = await obtainable(repository, wanted);
      const { folder, options } = await prepare(entries);
      const args = ['checkout-index', '--force', `--prefix=${folder}/`, '-z', '--stdin'];
      const input = asInput(entries.map(({ path }) => path));
      if (entries.length > 0) await git(top, args, { ...options, input });
      return folder;
    },
  };
}
