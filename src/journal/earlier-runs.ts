import { memoize } from '../basics/memoize.js';
import { isUnder } from '../basics/paths.js';
import { readFilesAt } from '../git/git-tree.js';
import type { Settings } from '../options/schema.js';
import { fetchedDataBranch } from './data-branch.js';
import { readText } from './journal-files.js';
import { journalOf } from './locations.js';
import { parseJournal, unseenLines } from './read.js';
import { byMoment, type JournalRecord } from './record.js';

/** `isKept` is for a line of the repository's own journal, and not only of the data branch. */
export type EarlierRun = JournalRecord & { isKept: boolean };

/** The lines about each suite, by its path, oldest first. They include the runs of changes that were never merged. */
export type EarlierRuns = Map<string, EarlierRun[]>;

/** The journals in the repository. With a base they are read from it, since a change could have edited them. */
async function keptJournals(root: string, base: string | undefined, paths: string[]): Promise<Map<string, string>> {
  if (base) return readFilesAt(root, base, paths);
  const texts = new Map<string, string>();
  for (const path of paths) texts.set(path, await readText(root, path).catch(() => ''));
  return texts;
}

async function publishedJournals(root: string, paths: string[]): Promise<Map<string, string>> {
  const tip = await fetchedDataBranch(root);
  return tip ? readFilesAt(root, tip, paths) : new Map();
}

/** Magpie's lines name the folder that was run, which may hold several suites. */
function isAbout({ path, results, legacy }: JournalRecord, suite: string): boolean {
  return results ? path === suite : !legacy && (!path || isUnder(suite, path));
}

/** A run can do without a history, so a source that cannot be read, as outside git, is taken for an empty one. */
export async function readEarlierRuns(
  suites: { path: string; journal: string }[],
  { root, journal }: Pick<Settings, 'root' | 'journal'>,
  base?: string,
): Promise<EarlierRuns> {
  if (suites.length === 0) return new Map();
  const paths = [...new Set(suites.map((suite) => journalOf(suite, root, journal)))];
  const [kept, published] = await Promise.all(
    [keptJournals(root, base, paths), publishedJournals(root, paths)].map((texts) => texts.catch(() => undefined)),
  );
  const linesIn = memoize((path: string): EarlierRun[] => {
    const text = kept?.get(path) ?? '';
    const more = published?.has(path) ? unseenLines(text, published.get(path) ?? '') : [];
    const parsed = (lines: string | string[], isKept: boolean): EarlierRun[] =>
      parseJournal(lines, path).records.map((record) => ({ ...record, isKept }));
    return [...parsed(text, true), ...parsed(more, false)].sort(byMoment);
  });
  return new Map(
    suites.map((suite) => [
      suite.path,
      linesIn(journalOf(suite, root, journal)).filter((record) => isAbout(record, suite.path)),
    ]),
  );
}
