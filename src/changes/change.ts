import { mkdtemp, realpath, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { memoize } from '../basics/memoize.js';
import { isUnder, underAny } from '../basics/paths.js';
import { SetupError } from '../basics/problem.js';
import { readTree, type Tree } from '../files/file-tree.js';
import { checkedRef, findMergeBase, isRepository, requireCommit } from '../git/git.js';
import { readableByChecks } from '../options/checks-module.js';
import { CONFIGURATION_FILES, readConfiguration } from '../options/file.js';
import type { Settings } from '../options/schema.js';
import type { Project } from '../suites/case.js';
import { loadProject } from '../suites/project.js';
import { definingFiles, isDecisive } from './defining-files.js';
import { type Differences, findDifferences, type Written } from './differences.js';
import { throughLinks } from './links.js';
import { Overlay } from './overlay.js';

/** How the working tree differs from a base. Paths are relative to the root, with forward slashes. */
export interface Change {
  /** The base's commit. */
  base: string;
  /**
   * Every path whose checked-out bytes or mode differ, committed or not. A file is also listed under each link that
   * leads to it, and a submodule that holds a change is listed too.
   */
  files: string[];
  /** Where the working tree is not what a whole, fresh checkout would be. */
  checkout: Pick<Differences, 'links' | 'hidden' | 'absent' | 'stale'>;
  /** A temporary folder for the base's files, with its configuration and its `checks` module on disk. */
  baseRoot(): Promise<string>;
  /** The working tree's skills and suites. It shares one listing of the files with `loadBase`. */
  loadHead(settings: Settings): Promise<Project>;
  /** The base, with its suites and each `SKILL.md` on disk. Throws `SetupError` if one of those cannot be had. */
  loadBase(settings: Settings): Promise<Project>;
  /** The head as it would be without a sparse checkout. Hidden files that define no skill or suite are empty in it. */
  loadWhole(settings: Settings): Promise<Project>;
  dispose(): Promise<void>;
}

async function resolveBase(root: string, ref: string, exact: boolean): Promise<string> {
  if (!(await isRepository(root))) {
    const remedy = 'Run it in a git checkout, or leave out --base to evaluate everything.';
    throw SetupError.of('not-a-repository', `${root} is not in a git repository, so it has no base.`, remedy);
  }
  const commit = await requireCommit(root, ref);
  const base = exact ? commit : await findMergeBase(root, commit, 'HEAD');
  if (base) return base;
  const remedy = 'If this is a shallow clone, fetch more history with `git fetch --unshallow`.';
  throw SetupError.of('no-merge-base', `HEAD and "${ref}" have no commit in common.`, remedy);
}

/** A base without one of its skills or suites would make them look new. */
function requireDefinitions(
  missing: Written['missing'],
  changed: string[],
  base: Project,
  head: Tree,
  settings: Settings,
): void {
  const isChanged = new Set(changed);
  const lost = new Map(missing.filter(([path]) => isChanged.has(path)));
  if (lost.size === 0) return;
  const isLost = underAny(lost);
  const present = new Set(base.files);
  const paths = [...lost.keys(), ...head.files.filter(isLost)];
  const loaded = new Set([...base.suites, ...base.broken].map(({ path }) => path));
  // A file that is there, as a pointer or unfiltered, may be a fixture with a name like a suite's.
  const defining = definingFiles(paths, settings).filter(
    (path) => !present.has(path) || loaded.has(path) || isDecisive(path),
  );
  const problems = [...lost]
    .filter(([path]) => defining.some((file) => isUnder(file, path)))
    .map(([file, why]) => ({
      level: 'error' as const,
      code: 'base-incomplete',
      file,
      message: "The base's skills and suites cannot be read without this.",
      remedy: `${why} If it holds none, list it under \`exclude\` in skill-evals.yaml.`,
    }));
  if (problems.length > 0) throw new SetupError(problems);
}

function changeOf(root: string, base: string, parts: Differences[], scratch: string): Change {
  const all = (key: 'changed' | keyof Change['checkout']): string[] => parts.flatMap((part) => part[key]);
  const [changed, links, hidden] = [all('changed'), all('links'), all('hidden')];
  const submodules = parts.filter(({ folder, changed }) => folder && changed.length > 0).map(({ folder }) => folder);
  const opened: Promise<{ overlay: Overlay }>[] = [];
  const open = (
    removed: string[],
    write: (part: Differences) => Promise<Written>,
    others: Written['files'] = [],
  ): Promise<{ overlay: Overlay; missing: Written['missing'] }> => {
    // A skill at the root may take its name from the folder.
    const folder = join(scratch, `tree-${opened.length}`, basename(root));
    const opening = Promise.all(parts.map(write)).then((written) => ({
      overlay: new Overlay(folder, root, removed, new Map([...others, ...written.flatMap(({ files }) => files)])),
      missing: written.flatMap(({ missing }) => missing),
    }));
    opened.push(opening);
    return opening;
  };
  const headTree = memoize<void, Promise<Tree>>(() => readTree(root, parts[0]?.ignored));
  const openBase = memoize<void, ReturnType<typeof open>>(() => open(changed, (part) => part.writeBase()));
  const load = async (overlay: Overlay, settings: Settings): Promise<Project> => {
    const project = await loadProject(overlay.root, settings, { copy: overlay.treeFrom(await headTree(), links) });
    return { ...project, materialize: (path) => overlay.write(path) };
  };
  return {
    base,
    files: [...new Set([...throughLinks(root, links, changed), ...submodules])].sort(),
    checkout: { links, hidden, absent: all('absent'), stale: all('stale') },
    async baseRoot() {
      const { overlay, missing } = await openBase();
      const [file, remedy] = missing.find(([path]) => CONFIGURATION_FILES.includes(path)) ?? [];
      if (remedy) throw SetupError.of('base-incomplete', `The base's ${file} cannot be read.`, remedy);
      for (const name of CONFIGURATION_FILES) overlay.write(name);
      const checks = (await readConfiguration(overlay.root).catch(() => undefined))?.checks;
      if (checks) overlay.write(readableByChecks(checks));
      return overlay.root;
    },
    loadHead: async (settings) => loadProject(root, settings, { checkout: await headTree() }),
    async loadBase(this: Change, settings) {
      const [{ overlay, missing }, head] = await Promise.all([openBase(), headTree(), this.baseRoot()]);
      const project = await load(overlay, settings);
      requireDefinitions(missing, changed, project, head, settings);
      for (const { path } of project.suites) overlay.write(path);
      return { ...project, missing: new Map(missing.map(([path, why]) => [path, `${path}: ${why}`])) };
    },
    async loadWhole(settings) {
      const [empty, wanted] = [join(scratch, 'empty'), new Set(definingFiles(hidden, settings))];
      await writeFile(empty, '');
      const standIns = hidden.map((path): [string, string] => [path, empty]);
      const { overlay, missing } = await open([], (part) => part.writeHidden(wanted), standIns);
      return { ...(await load(overlay, settings)), missing: new Map(missing) };
    },
    async dispose() {
      for (const each of await Promise.allSettled(opened)) if (each.status === 'fulfilled') each.value.overlay.close();
      await rm(scratch, { recursive: true, force: true });
    },
  };
}

/**
 * Compares the working tree with the merge base of `ref` and HEAD. With `exact` it compares with `ref` itself, for a
 * shallow clone whose base is already known. Throws a `SetupError` where git cannot tell.
 */
export async function readChange(root: string, ref: string, { exact = false } = {}): Promise<Change> {
  const base = await resolveBase(root, checkedRef(ref), exact);
  const scratch = await realpath(await mkdtemp(join(tmpdir(), 'skill-evals-base-')));
  try {
    return changeOf(resolve(root), base, await findDifferences(root, base, scratch), scratch);
  } catch (error) {
    await rm(scratch, { recursive: true, force: true });
    throw error;
  }
}
