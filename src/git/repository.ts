import { join, resolve } from 'node:path';
import { type GitOptions, git, gitList } from './git.js';

/** A checkout, seen from one of its folders. */
export interface Repository {
  /** The top of its working tree. */
  top: string;
  /** The folder's path from the top, with a closing slash unless it is empty. */
  prefix: string;
  gitFolder: string;
  /** What all its working trees share. */
  commonFolder: string;
  index: string;
  config: ReadonlyMap<string, string>;
}

export async function openRepository(folder: string): Promise<Repository> {
  const asked = ['--show-toplevel', '--show-prefix', '--absolute-git-dir', '--git-common-dir'];
  const [places, settings] = await Promise.all([
    git(folder, ['rev-parse', ...asked]),
    gitList(folder, ['config', '-z', '--list']),
  ]);
  const [top = '', prefix = '', gitFolder = '', common = ''] = places.split('\n');
  const config = new Map(
    settings.map((setting) => {
      const [key = '', value = 'true'] = setting.split('\n');
      return [key, value];
    }),
  );
  return { top, prefix, gitFolder, commonFolder: resolve(folder, common), index: join(gitFolder, 'index'), config };
}

export function isOff({ config }: Repository, key: string): boolean {
  return /^(?:false|no|off|0|)$/i.test(config.get(key) ?? 'unset');
}

/** The filters that git's configuration gives a command. */
export function filtersOf({ config }: Repository): string[] {
  const names = [...config.keys()].flatMap((key) => /^filter\.(.+)\.(?:clean|smudge|process)$/.exec(key)?.[1] ?? []);
  return [...new Set(names)];
}

/** A filter's command may be a script of the repository, so none runs. Git LFS's is a program of the machine. */
export function withoutFilters(repository: Repository, { keepLfs = false } = {}): [string, string][] {
  return filtersOf(repository)
    .filter((name) => !keepLfs || name !== 'lfs')
    .flatMap((name): [string, string][] => [
      [`filter.${name}.clean`, ''],
      [`filter.${name}.smudge`, ''],
      [`filter.${name}.process`, ''],
      [`filter.${name}.required`, 'false'],
    ]);
}

/** Options for work on an index of our own. */
export function onIndex(
  repository: Repository,
  index: string,
  { keepLfs = false } = {},
): Required<Pick<GitOptions, 'env' | 'config'>> {
  return {
    env: { GIT_INDEX_FILE: index, GIT_LITERAL_PATHSPECS: '1' },
    config: [
      ['core.splitIndex', 'false'],
      ['index.sparse', 'false'],
      ['core.sparseCheckout', 'false'],
      ...withoutFilters(repository, { keepLfs }),
    ],
  };
}
