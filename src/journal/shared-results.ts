/**
 * Results on the data branch, by which a pull request's trials serve the merge queue and the push that follows.
 * GitHub's cache cannot do that, since it keeps their scopes apart.
 */
import * as z from 'zod';
import { parseJson } from '../basics/json.js';
import { findInTree, readEntries, type TreeEntry } from '../git/git-tree.js';
import type { RunRecord } from '../record/run-record.js';
import { RESULT_LIFETIME_MS, type Trial, trialSchema } from '../record/trial.js';
import { fetchedDataBranch } from './data-branch.js';
import { shortHash } from './from-run.js';

const FOLDER = '.results';
const NAME = /^\.results\/(\d+)-\w+\.json$/;

const sharedSchema = z.object({
  trial: trialSchema,
  model: z.string().optional(),
  effort: z.string().optional(),
  judge: z.string().optional(),
});
export type SharedResult = z.infer<typeof sharedSchema> & { ranAt: number };

/** The branch keeps its commits for ever, so it gets no answer, file or log, and no words about a check that held. */
function summaryOf({ arm, stage, index, outcome, routing, checks, skillLoaded, metrics, key }: Trial): Trial {
  const brief = checks.map(({ evidence, ...check }) =>
    check.outcome === 'passed' ? { ...check, reason: undefined } : check,
  );
  const counts = { ...metrics, stderrTail: undefined };
  return { arm, stage, index, outcome, routing, checks: brief, skillLoaded, metrics: counts, key };
}

/** The file that holds a run's results, unless all came from the branch. Its name says when they expire. */
export function sharedResultsOf(run: RunRecord): Map<string, string> {
  const hasOtherBase = run.notes.some(({ code }) => code === 'base-agent');
  const results = run.cases.flatMap(({ column, trials, trialsBefore = [] }) => {
    const { model, effort, judge } = run.columns[column] ?? {};
    const answerers = ({ arm, metrics }: Trial): Omit<SharedResult, 'trial' | 'ranAt'> => ({
      ...((arm !== 'base' || !hasOtherBase) && { model: model ?? undefined, effort: effort ?? undefined }),
      judge: (metrics.judgeUsage && judge) || undefined,
    });
    return [...trials, ...trialsBefore]
      .filter(({ key, cached }) => key && !cached)
      .map((trial) => ({ trial: summaryOf(trial), ...answerers(trial) }));
  });
  if (results.length === 0 || run.estimate || run.reviewed) return new Map();
  const ranAt = Math.min(Date.parse(run.startedAt), Date.now());
  return new Map([[`${FOLDER}/${ranAt}-${shortHash(run.id)}.json`, `${JSON.stringify(results)}\n`]]);
}

type SharedFile = TreeEntry & { ranAt: number; isExpired: boolean };

async function sharedFilesAt(root: string, commit: string): Promise<SharedFile[]> {
  return (await findInTree(root, commit, [FOLDER])).flatMap((entry) => {
    const ranAt = Number(NAME.exec(entry.path)?.[1]);
    return ranAt ? { ...entry, ranAt, isExpired: Date.now() - ranAt >= RESULT_LIFETIME_MS } : [];
  });
}

/** What changes on the data branch when it gets `results`: those that it lacks, and null for each expired file. */
export async function withSharedResults(
  root: string,
  tip: string | undefined,
  results: Map<string, string>,
): Promise<[string, string | null][]> {
  const stored = tip && results.size > 0 ? await sharedFilesAt(root, tip) : [];
  const added = [...results].filter(([path]) => !stored.some((file) => file.path === path));
  const expired = stored.filter(({ isExpired }) => isExpired).map(({ path }): [string, null] => [path, null]);
  return added.length > 0 ? [...added, ...expired] : [];
}

/** By key, from the data branch as it was last fetched. A file that cannot be read is left out. */
export async function readSharedResults(root: string): Promise<Map<string, SharedResult>> {
  const tip = await fetchedDataBranch(root);
  const files = (tip ? await sharedFilesAt(root, tip) : []).filter(({ isExpired }) => !isExpired);
  const contents = await readEntries(root, files);
  const results = files.flatMap(({ ranAt }, at) => {
    const { data = [] } = z.array(sharedSchema).safeParse(parseJson(String(contents[at]?.content)));
    return data.map((result) => [result.trial.key ?? '', { ...result, ranAt }] as const);
  });
  return new Map(results);
}
