/** Makes a case's history from the journals: what merged content did, and nothing that an open change did. */
import { groupBy } from '../basics/group-by.js';
import type { CaseFacts } from '../record/case-result.js';
import type { Counts, Past, PastRun } from '../record/past.js';
import { totalOf } from '../verdict/tally.js';
import { caseName, gradedIn, type JournalRecord, type JournalResult } from './record.js';

const MOST_RUNS = 15;

/** A history with fewer trials, or none this recent, does not steer. */
const FEWEST_TRIALS = 3;
const STALE_MS = 30 * 24 * 60 * 60 * 1000;

/** A case that failed this often in a row, and has passed since an edit, was fixed. */
const FIXED_AFTER = 7;

/** What one line says of one case. */
export interface Entry {
  line: JournalRecord;
  result: Omit<JournalResult, 'id' | 'mode' | 'outcome'>;
}

export interface PastQuery {
  /** The names that the base's branch may have. */
  branches: string[];
  agentVersion?: string;
  now: number;
}

/** By each case's name. Magpie's lines say only whether a case passed. */
export function entriesByCase(lines: JournalRecord[]): Map<string, Entry[]> {
  const named = lines.flatMap((line): (Entry & { name: string })[] => {
    if (line.results)
      return [...line.results, ...(line.implied ?? [])].map((result) => ({ name: caseName(result), line, result }));
    return Array.from(gradedIn(line), ([name, hasPassed]) => {
      const head = { passed: Number(hasPassed), failed: Number(!hasPassed), trials: 1 };
      return { name, line, result: { arms: { head } } };
    });
  });
  return groupBy(named, ({ name }) => name);
}

/** Each digest that was a base of this branch once, and so was merged. */
function mergedDigests(entries: Entry[], current: string | undefined, branches: string[]): Set<string | undefined> {
  const bases = entries.filter(({ line }) => branches.includes(line.base_branch ?? ''));
  return new Set([current, ...bases.map(({ result }) => result.base_digest)].filter(Boolean));
}

function runsIn({ line, result }: Entry, isMerged: { head: boolean; base: boolean }): PastRun[] {
  const run = ({ passed, failed }: Counts, digest: string | undefined): PastRun => ({
    date: line.date,
    passed,
    failed,
    // The first release made its digests in another way.
    digest: result.case_digest && digest,
    model: line.model ?? undefined,
    agentVersion: line.agent_version ?? undefined,
  });
  const { head, base } = result.arms;
  const planned = result.planned ?? (head.failed > 0 ? { passed: 0, failed: 1 } : { passed: head.passed, failed: 0 });
  return [
    ...(base && isMerged.base ? [run(base, result.base_digest)] : []),
    ...(isMerged.head ? [{ ...run(head, result.digest), planned }] : []),
  ].filter(({ passed, failed }) => passed + failed > 0);
}

/** Else its old failures would excuse the change that breaks it again. */
function sinceFix(runs: PastRun[]): PastRun[] {
  const start = runs.findLastIndex(({ failed }) => failed > 0) + 1;
  const [broken, mended] = [runs[start - 1], runs[start]];
  if (!broken || !mended || (mended.digest !== undefined && mended.digest === broken.digest)) return runs;
  const lastPass = runs.slice(0, start).findLastIndex(({ passed }) => passed > 0);
  return lastPass < 0 || totalOf(runs.slice(lastPass + 1, start)).failed >= FIXED_AFTER ? runs.slice(start) : runs;
}

/** Whether the base's very files were tried lately, by this version of the agent. */
function describesBase(runs: PastRun[], baseDigest: string, { agentVersion, now }: PastQuery): boolean {
  const last = runs.at(-1);
  const { passed, failed } = totalOf(runs);
  if (!last || passed + failed < FEWEST_TRIALS || !(now - Date.parse(last.date) < STALE_MS)) return false;
  const isSameAgent = !last.agentVersion || !agentVersion || last.agentVersion === agentVersion;
  return isSameAgent && (last.digest === baseDigest || runs.every(({ digest }) => digest === undefined));
}

/** `facts` has a `baseDigest` where the run has a base. Undefined for a case with no history. */
export function pastOf(all: Entry[], facts: CaseFacts, query: PastQuery): Past | undefined {
  const { digest, baseDigest, caseDigest } = facts;
  const merged = mergedDigests(all, baseDigest ?? digest, query.branches);
  const isHeadMerged = ({ line, result }: Entry): boolean =>
    merged.has(result.digest) || (!line.pull_request && !line.dirty && query.branches.includes(line.branch ?? ''));
  const isOtherCase = ({ result }: Entry): boolean => (result.case_digest ?? caseDigest) !== caseDigest;
  const wasEdited = all.some((entry) => isOtherCase(entry) && isHeadMerged(entry));
  // An earlier run of this very change is left out, so that running it again asks for the same trials.
  const isThisChange = ({ result }: Entry): boolean =>
    baseDigest !== undefined && baseDigest !== digest && result.digest === digest;
  const inTime = all
    .filter((entry) => !isOtherCase(entry) && !isThisChange(entry) && (entry.result.case_digest || !wasEdited))
    .flatMap((entry) => runsIn(entry, { head: isHeadMerged(entry), base: merged.has(entry.result.base_digest) }));
  // A pull request is tried before it is merged, so runs on older files may come after its own.
  const isOfBase = (run: PastRun): number => Number(baseDigest !== undefined && run.digest === baseDigest);
  const runs = sinceFix(inTime.toSorted((a, b) => isOfBase(a) - isOfBase(b))).slice(-MOST_RUNS);
  if (runs.length === 0) return undefined;
  return { runs, steers: baseDigest !== undefined && describesBase(runs, baseDigest, query) };
}
