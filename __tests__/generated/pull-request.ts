// Turns a seed into commits, and has git check them out.
import { execFileSync } from 'node:child_process';
import { join, posix } from 'node:path';
import { makeBase } from './base.js';
import { editOnce } from './edits.js';
import { Random } from './random.js';
import { type Files, filesOf } from './repository.js';

/** How the product is run for the second time. The first is always whole, with an empty cache. */
export const VARIANTS = ['again', 'warmed on the base', 'warmed on a push', 'sharded', 'sharded and warm'] as const;

export interface PullRequest {
  layout: string;
  edits: string[];
  variant: (typeof VARIANTS)[number];
  base: Files;
  /** What the branch held before its last push. */
  earlier: Files;
  head: Files;
  /** The base branch, if it has moved on since. */
  main?: Files;
}

export function generate(seed: number): PullRequest {
  const random = new Random(seed);
  const repository = makeBase(random);
  const variant = random.pick(VARIANTS);
  const edited = (label: string) => {
    const other = structuredClone(repository);
    editOnce(other, new Random(seed, label));
    return filesOf(other);
  };
  const base = filesOf(repository);
  const main = random.chance(10) ? edited('main') : undefined;
  const edits = Array.from({ length: random.pick([0, 0, 1, 1, 2]) }, () => editOnce(repository, random));
  // Either the last edit is still to come, or another stands in its place.
  const earlier = edits.length > 0 && random.chance(50) ? filesOf(repository) : edited('earlier');
  edits.push(editOnce(repository, random));
  return { layout: repository.layout, edits, variant, base, earlier, head: filesOf(repository), main };
}

function commit(branch: string, files: Files, parent?: string) {
  const data = (content: string | Buffer) => [`data ${Buffer.byteLength(content)}\n`, content, '\n'];
  const entries = Object.entries(files).flatMap(([path, entry]) => {
    if ('text' in entry) return [`M ${entry.executable ? 100755 : 100644} inline ${path}\n`, ...data(entry.text)];
    return [`M 120000 inline ${path}\n`, ...data(posix.relative(posix.dirname(path), entry.link))];
  });
  const from = parent ? `from refs/heads/${parent}\n` : '';
  const committer = 'committer Generator <generator@example.invalid> 1700000000 +0000\n';
  return [`commit refs/heads/${branch}\n${committer}`, ...data(branch), from, 'deleteall\n', ...entries];
}

/** Each checkout is a fresh one, as in CI, so attributes apply to every file. `earlier` is made only if it is used. */
export function checkOut({ base, earlier, head, main = base, variant }: PullRequest, folder: string) {
  const stream = [
    commit('base', base),
    commit('earlier', earlier, 'base'),
    commit('change', head, 'earlier'),
    commit('main', main, 'base'),
  ];
  const script = [
    'git init -q --template= -b change head/repository',
    'cd head/repository',
    'git -c fastimport.unpackLimit=0 fast-import --quiet',
    'git read-tree -u --reset change',
    'git worktree add -q ../../base/repository base',
    ...(/push|and warm/.test(variant) ? ['git worktree add -q ../../earlier/repository earlier'] : []),
  ];
  const input = Buffer.concat(stream.flat().map((part) => Buffer.from(part)));
  execFileSync('sh', ['-ec', script.join('\n')], { cwd: folder, input, stdio: 'pipe' });
  const at = (name: string) => join(folder, name, 'repository');
  return { base: at('base'), earlier: at('earlier'), head: at('head') };
}
