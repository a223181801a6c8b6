import { posix } from 'node:path';
import { isUnder } from '../basics/paths.js';
import { type Problem, problemsOf, SetupError } from '../basics/problem.js';
import { readTree } from '../files/file-tree.js';
import { underGlobs } from '../files/globs.js';
import { locate } from '../files/location.js';
import type { Settings } from '../options/schema.js';
import { givenPath } from '../suites/discovery/by-hand.js';
import { insideRoot, isJournal, JOURNAL_FILE, TABLE_FILE } from './locations.js';

/** Whether a path is a `runs.jsonl`, or the one journal that the settings name. */
export function journalTest({ root, journal }: Settings): (path: string) => boolean {
  const chosen = typeof journal === 'string' ? insideRoot(root, journal) : undefined;
  return (path) => isJournal(path) || path === chosen;
}

/** Whether a file lies at the paths that the settings give, if any. A journal and its README stand for each other. */
export function askedFor(settings: Settings): (path: string) => boolean {
  const given = settings.paths.map((written) => {
    const path = givenPath(settings, written);
    if (locate(settings.root, path) !== 'missing') return path;
    throw SetupError.of('no-match', `There is no ${written}.`, 'Give a journal, or a folder that holds some.');
  });
  const besides = (path: string): string[] =>
    [JOURNAL_FILE, TABLE_FILE].map((name) => posix.join(posix.dirname(path), name));
  return (path) => given.length === 0 || given.some((each) => isUnder(path, each) || besides(path).includes(each));
}

/** Every file and link under the root that git does not ignore. */
export async function listFiles(root: string): Promise<string[]> {
  const { files, links } = await readTree(root);
  return [...new Set([...files, ...links.keys()])];
}

export function journalsAmong(files: string[], settings: Settings): string[] {
  const [isOne, isExcluded, isAsked] = [journalTest(settings), underGlobs(settings.exclude), askedFor(settings)];
  return files.filter((path) => isOne(path) && isAsked(path) && !isExcluded(path));
}

export async function findJournals(settings: Settings): Promise<string[]> {
  return journalsAmong(await listFiles(settings.root), settings);
}

/** Does `work` on each path. A refused path is a problem of its own, and the others are still done. */
export async function eachPath(
  paths: Iterable<string>,
  work: (path: string) => Promise<Problem[]>,
): Promise<Problem[]> {
  const problems: Problem[][] = [];
  for (const path of paths) {
    try {
      problems.push(await work(path));
    } catch (error) {
      problems.push(problemsOf(error));
    }
  }
  return problems.flat();
}
