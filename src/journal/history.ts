import { isUnder } from '../basics/paths.js';
import { readFilesAt } from '../git/git-tree.js';
import type { Settings } from '../options/schema.js';
import type { CaseFacts } from '../record/case-result.js';
import type { RunRecord } from '../record/run-record.js';
import { fetchedDataBranch } from './data-branch.js';
import { readText } from './journal-files.js';
import { journalOf } from './locations.js';
import { parseJournal, unseenLines } from './read.js';
import { byTime, caseName, gradedIn, type JournalRecord } from './record.js';

type RunInProgress = Pick<RunRecord, 'id' | 'base' | 'suites'> & { cases: CaseFacts[] };
type History = NonNullable<RunRecord['history']>;

export interface HistoryOptions extends Partial<Pick<Settings, 'journal'>> {
  /** Where it is known, published runs of other branches are left out. */
  baseBranch?: string;
}

const TREND_RUNS = 10;
const CASE_RUNS = 20;

/** The journals in the repository. With a base they are read from it, since a change could have edited them. */
async function keptJournals(root: string, base: string | null, paths: string[]): Promise<Map<string, string>> {
  if (base) return readFilesAt(root, base, paths);
  const texts = new Map<string, string>();
  for (const path of paths) texts.set(path, await readText(root, path).catch(() => ''));
  return texts;
}

async function publishedJournals(root: string, paths: string[]): Promise<Map<string, string>> {
  // Outside git there is no data branch.
  const tip = await fetchedDataBranch(root).catch(() => undefined);
  return tip ? readFilesAt(root, tip, paths) : new Map();
}

/** Magpie's lines name the folder that was run, which may hold several suites. */
function isAbout({ path, results, legacy }: JournalRecord, suite: string): boolean {
  return results ? path === suite : !legacy && (!path || isUnder(suite, path));
}

function historyOf(suite: string, records: JournalRecord[], cases: CaseFacts[]): History[number] {
  const graded = records.map(gradedIn);
  const runs = records.slice(-TREND_RUNS).map(({ date, passed, failed, cost }) => ({
    date,
    passed: passed ?? 0,
    graded: (passed ?? 0) + (failed ?? 0),
    costUsd: cost?.usd ?? null,
  }));
  const byName = new Map(cases.map((result) => [caseName(result), result]));
  const perCase = Array.from(byName, ([name, { id, mode }]) => {
    const outcomes = graded.flatMap((run) => run.get(name) ?? []).slice(-CASE_RUNS);
    return { id, mode, passed: outcomes.filter(Boolean).length, graded: outcomes.length };
  });
  return { suite, runs, cases: perCase.filter((each) => each.graded > 0) };
}

async function collect(
  run: RunInProgress,
  root: string,
  { journal = true, baseBranch }: HistoryOptions,
): Promise<History> {
  const paths = [...new Set(run.suites.map((suite) => journalOf(suite, root, journal)))];
  const [kept, published] = await Promise.all([keptJournals(root, run.base, paths), publishedJournals(root, paths)]);
  const recordsOf = (path: string): JournalRecord[] => {
    const text = kept.get(path) ?? '';
    const more = parseJournal(unseenLines(text, published.get(path) ?? '').join('\n'), path).records;
    const ofBase = more.filter((record) => !record.pull_request && record.branch === (baseBranch ?? record.branch));
    return [...parseJournal(text, path).records, ...ofBase].filter((record) => record.run_id !== run.id).sort(byTime);
  };
  const byPath = new Map(paths.map((path) => [path, recordsOf(path)]));
  return run.suites.flatMap((suite) => {
    const records = byPath.get(journalOf(suite, root, journal))?.filter((record) => isAbout(record, suite.path)) ?? [];
    if (records.length === 0) return [];
    const cases = run.cases.filter((result) => result.suite === suite.path);
    return [historyOf(suite.path, records, cases)];
  });
}

/** Earlier runs of the run's suites. It is for display only, so it is undefined where it cannot be read. */
export async function readHistory(
  run: RunInProgress,
  root: string,
  options: HistoryOptions = {},
): Promise<History | undefined> {
  const history = run.suites.length === 0 ? [] : await collect(run, root, options).catch(() => []);
  return history.length > 0 ? history : undefined;
}
