/** Makes a case's history from the journals: what merged content did, and nothing that an open change did. */
import { groupBy, groupsOf } from '../basics/group-by.js';
import type { CaseFacts } from '../record/case-result.js';
import type { Counts, Past, PastRun } from '../record/past.js';
import { addCounts, NO_TRIALS, totalOf } from '../verdict/tally.js';
import { caseName, gradedIn, type JournalRecord, type JournalResult } from './record.js';

const MOST_RUNS = 15;

/** A history with fewer trials, or none this recent, does not steer. */
const FEWEST_TRIALS = 3;
const STALE_MS = 30 * 24 * 60 * 60 * 1000;

/** A case that failed this often in a row, and has passed since an edit, was fixed. */
const FIXED_AFTER = 7;

/** An entry of GitHub's merge queue is compared with the one before it, which may never be merged. */
const QUEUE = 'gh-readonly-queue/';

/** What one line says of one case. */
export interface Entry {
  line: JournalRecord;
  result: Omit<JournalResult, 'id' | 'mode' | 'outcome'>;
}

/** `hadBase` is for a run of a change, which does not look for drift. */
type Run = PastRun & { hadBase: boolean };

export interface PastQuery {
  /** The names that the base's branch may have. */
  branches: string[];
  /** The run has no base, and its own files are an open change's. */
  isUnmerged?: boolean;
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
  // When one shard of a workflow run is run again, the new line repeats the results of the others.
  const once = groupsOf(named, (entry) => {
    const { line, result } = entry;
    return line.run_url ? JSON.stringify([line.run_url, line.model, result]) : entry;
  }).map(([first]) => first);
  return groupBy(once, ({ name }) => name);
}

function isOfBranch({ line }: Entry, branches: string[]): boolean {
  return !line.pull_request && branches.includes(line.branch ?? '');
}

/** A workflow that was started by hand on another branch tries merged files too, on a runner that this branch set up. */
function isOfSideBranch({ line: { run_url, pull_request, branch, base_branch } }: Entry, branches: string[]): boolean {
  if (!run_url || pull_request || !branch || branch.startsWith(QUEUE)) return false;
  return ![base_branch ?? branch, 'HEAD', ...branches].includes(branch);
}

/** A change can edit the options or the agent's version, and fail on merged files. Such a run counts once that edit is merged. */
function underMergedSettings(entries: Entry[], { optionsDigest: options }: CaseFacts, query: PastQuery): Entry[] {
  const onBranch = entries.filter((entry) => isOfBranch(entry, query.branches));
  const isMerged = (ours: string | undefined, read: (entry: Entry) => string | null | undefined) => {
    const merged = new Set([ours, ...onBranch.map(read)]);
    return (entry: Entry): boolean => !ours || !read(entry) || merged.has(read(entry));
  };
  return entries
    .filter(isMerged(options, ({ result }) => result.options_digest))
    .filter(isMerged(query.agentVersion, ({ line }) => line.agent_version));
}

/** Other systems' runs count only where this one has none. */
function ofSystem(entries: Entry[], { system }: CaseFacts): Entry[] {
  const hasOwn = system !== undefined && entries.some(({ result }) => result.system === system);
  return hasOwn ? entries.filter(({ result }) => (result.system ?? system) === system) : entries;
}

/** Each digest that was a base of this branch once, and so was merged. */
function mergedDigests(entries: Entry[], current: string | undefined, branches: string[]): Set<string | undefined> {
  const bases = entries.filter(
    ({ line }) => branches.includes(line.base_branch ?? '') && !line.branch?.startsWith(QUEUE),
  );
  return new Set([current, ...bases.map(({ result }) => result.base_digest)].filter(Boolean));
}

/** The trials of a change that was merged. Its base's count too, if those files were merged. */
function runsIn({ line, result }: Entry, isBaseMerged: boolean): Run[] {
  const run = ({ passed, failed }: Counts, digest: string | undefined): Run => ({
    date: line.date,
    passed,
    failed,
    // The first release made its digests in another way.
    digest: result.case_digest && digest,
    model: line.model ?? undefined,
    agentVersion: line.agent_version ?? undefined,
    judge: line.judge ?? undefined,
    hadBase: result.base_digest !== undefined,
  });
  const { head, base } = result.arms;
  const planned = result.planned ?? (head.failed > 0 ? { passed: 0, failed: 1 } : { passed: head.passed, failed: 0 });
  return [
    ...(base && isBaseMerged ? [run(base, result.base_digest)] : []),
    { ...run(head, result.digest), planned },
  ].filter(({ passed, failed }) => passed + failed > 0);
}

/** Else its old failures would excuse the change that breaks it again. */
function sinceFix(runs: Run[]): Run[] {
  const start = runs.findLastIndex(({ failed }) => failed > 0) + 1;
  const [broken, mended] = [runs[start - 1], runs[start]];
  if (!broken || !mended || (mended.digest !== undefined && mended.digest === broken.digest)) return runs;
  const lastPass = runs.slice(0, start).findLastIndex(({ passed }) => passed > 0);
  return lastPass < 0 || totalOf(runs.slice(lastPass + 1, start)).failed >= FIXED_AFTER ? runs.slice(start) : runs;
}

/** A drift is old after a few runs. Changes that meet it stay green, so their failures must not use those up. */
function withFailuresJoined(runs: Run[]): Run[] {
  const fails = ({ passed, failed }: Counts): boolean => failed > passed;
  const joined: Run[] = [];
  for (const run of runs) {
    const last = joined.at(-1);
    if (last && run.hadBase && fails(last) && fails(run)) {
      const planned = addCounts(last.planned ?? NO_TRIALS, run.planned ?? NO_TRIALS);
      joined[joined.length - 1] = { ...last, ...addCounts(last, run), planned };
    } else joined.push(run);
  }
  return joined;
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
export function pastOf(entries: Entry[], facts: CaseFacts, query: PastQuery): Past | undefined {
  const { digest, baseDigest, caseDigest } = facts;
  const all = ofSystem(underMergedSettings(entries, facts, query), facts);
  const merged = mergedDigests(all, query.isUnmerged ? undefined : (baseDigest ?? digest), query.branches);
  const isHeadMerged = (entry: Entry): boolean =>
    merged.has(entry.result.digest) || (!entry.line.dirty && isOfBranch(entry, query.branches));
  const isOtherCase = ({ result }: Entry): boolean => (result.case_digest ?? caseDigest) !== caseDigest;
  const wasEdited = all.some((entry) => isOtherCase(entry) && isHeadMerged(entry));
  // An earlier run of this very change is left out, so that running it again asks for the same trials.
  const isThisChange = ({ result }: Entry): boolean =>
    baseDigest !== undefined && baseDigest !== digest && result.digest === digest;
  const inTime = all
    .filter((entry) => !isOtherCase(entry) && !isThisChange(entry) && (entry.result.case_digest || !wasEdited))
    // An open change's trials of the base are left out too: its workflow set the runner up, and may have broken both arms.
    .filter((entry) => isHeadMerged(entry) && !isOfSideBranch(entry, query.branches))
    .flatMap((entry) => runsIn(entry, merged.has(entry.result.base_digest)));
  // A pull request is tried before it is merged, so runs on older files may come after its own.
  const isOfBase = (run: PastRun): number => Number(baseDigest !== undefined && run.digest === baseDigest);
  const known = sinceFix(inTime.toSorted((a, b) => isOfBase(a) - isOfBase(b)));
  const runs = (baseDigest === undefined ? withFailuresJoined(known) : known)
    .slice(-MOST_RUNS)
    .map(({ hadBase, ...run }) => run);
  if (runs.length === 0) return undefined;
  return { runs, steers: baseDigest !== undefined && describesBase(runs, baseDigest, query) };
}
