import { join } from 'node:path';
import { uniqueBy } from '../../basics/group-by.js';
import { someOf } from '../../basics/phrases.js';
import { formatProblem, type Problem, SetupError } from '../../basics/problem.js';
import type { WorkflowTrigger } from '../../github/event.js';
import { log } from '../../github/log.js';
import { checkJournalOption } from '../../journal/record-run.js';
import { mergeIn } from '../../merge/merge.js';
import { loadSettings } from '../../options/load.js';
import { readRunRecord } from '../../record/read-record.js';
import type { Reporter } from '../../record/run-events.js';
import type { Note, RunRecord } from '../../record/run-record.js';
import { terminalReporter } from '../../report/terminal.js';
import { decide } from '../../verdict/decide.js';
import { type ActionContext, type JobResult, type Unevaluated, unevaluated } from '../action-context.js';
import { withoutEstimate } from '../ci-options.js';
import { downloadResults, StoreError, type UploadedResult } from '../download-results.js';

const FROM_A_FORK = {
  code: 'from-a-fork',
  message: "A fork's own workflow run made this report, and nothing here confirms it. It is not journaled.",
};

/** Without duplicates, since every shard reports the same faults. */
function problemsOf(uploaded: Unevaluated[]): Problem[] {
  return uniqueBy(uploaded.flatMap(({ problems }) => problems));
}

function requireHead({ revision }: RunRecord, { head }: WorkflowTrigger): void {
  if (!head || revision?.commit === head.commit) return;
  throw SetupError.of(
    'foreign-record',
    `The artifact's record is not of the commit ${head.commit.slice(0, 7)}, so it was not published.`,
    'Evaluate the commit that started the workflow.',
  );
}

/** Where and by whom a run was made is taken from GitHub, and never from the record. */
function withOrigin(record: RunRecord, { upstream, pullRequest, fork, askedBy }: WorkflowTrigger): RunRecord {
  const notes = fork && !askedBy ? [FROM_A_FORK, ...record.notes] : record.notes;
  return upstream ? { ...record, notes, pullRequest: pullRequest?.number, runUrl: upstream.url } : { ...record, notes };
}

/** The merge knows only that shards are missing, and the other jobs' artifacts say why. */
function withStopCause(record: RunRecord, faults: string[], held: Problem[]): RunRecord {
  if (faults.length > 0)
    return { ...record, stopped: { cause: 'interrupted', fault: 'set-up', message: [...new Set(faults)].join(' ') } };
  if (held.length === 0) return record;
  return { ...record, stopped: { cause: 'held-back', message: held.map(formatProblem).join(' ') } };
}

/** Why a fault in the set-up stopped the run in this folder, if one did. */
async function setupFaultIn(folder: string): Promise<string[]> {
  const { stopped } = await readRunRecord(join(folder, 'run.json'));
  return stopped?.fault === 'set-up' ? [stopped.message] : [];
}

/** A change that selects no case needs no other job's result, so it is decided here. Any other throws `error`. */
async function withoutStore(context: ActionContext, error: StoreError): Promise<JobResult> {
  const { runIfEmpty } = await import('./run.js');
  const result = await runIfEmpty(context).catch(() => undefined);
  if (!result) throw error;
  return result;
}

function earlierAttempts(runs: { name: string; attempt: number }[], { attempt, trigger }: ActionContext): Note[] {
  const names = runs.filter((each) => each.attempt < (trigger.upstream?.attempt ?? attempt)).map(({ name }) => name);
  const message = `These results are from an earlier attempt of the workflow run: ${someOf(names)}.`;
  return names.length > 0 ? [{ code: 'earlier-attempt', message }] : [];
}

/** `command: publish`. It reads artifacts as data, and runs nothing. */
export async function publish(context: ActionContext): Promise<JobResult> {
  // Bad settings are reported even where there turns out to be nothing to merge.
  await checkJournalOption(await loadSettings(context.given));
  return downloadResults(context).then(
    (uploaded) => joinResults(context, uploaded),
    (error: unknown) => (error instanceof StoreError ? withoutStore(context, error) : Promise.reject(error)),
  );
}

async function joinResults(context: ActionContext, uploaded: UploadedResult[]): Promise<JobResult> {
  const { given, trigger, env } = context;
  const runs = uploaded.filter((each) => 'folder' in each);
  const others = uploaded.filter((each) => 'cause' in each);
  const broken = others.filter(({ cause }) => cause === 'set-up' || cause === 'crash');
  // If a key is revoked midway, later shards have no record. The earlier ones were paid for, so they are still merged.
  const isPartlyRun = runs.length > 0 && broken.every(({ cause }) => cause === 'set-up');
  if (broken[0] && !isPartlyRun) return { cause: broken[0].cause, problems: problemsOf(broken), isAnnotated: true };
  const held = problemsOf(others.filter(({ cause }) => cause === 'held-back'));
  if (runs.length === 0 && held.length > 0) return { cause: 'held-back', problems: held };
  if (runs.length === 0) {
    const cancelled = others.find(({ cause }) => cause === 'cancelled');
    if (cancelled) return cancelled;
    const remedy =
      'See why the evaluating job failed, was cancelled or did not start. It needs the same `name`, and `artifact` on.';
    const message = `No job uploaded a run under the name ${context.inputs.name}.`;
    const expiry = context.attempt > 1 ? ' If its artifact has expired, run all jobs again.' : '';
    return unevaluated('crash', message, remedy + expiry);
  }

  const folders = runs.map((each) => each.folder);
  const amend = async (merged: RunRecord): Promise<RunRecord> => {
    requireHead(merged, trigger);
    // One commit can head several pull requests. The record may choose among those, and no other.
    trigger.pullRequest =
      trigger.upstream?.pullRequests.find(({ number }) => number === merged.pullRequest) ?? trigger.pullRequest;
    const lateFaults = await Promise.all(folders.map(setupFaultIn));
    const faults = [...lateFaults.flat(), ...problemsOf(broken).map(formatProblem)];
    const noted = { ...merged, notes: [...merged.notes, ...earlierAttempts(runs, context)] };
    return decide(withoutEstimate(withStopCause(withOrigin(noted, trigger), faults, held)));
  };
  const terminal = terminalReporter({ stream: process.stdout, env });
  const reporter: Reporter = (event) => (event.type === 'message' ? log('warning', event.text) : terminal(event));
  const options = { ...given, ...(trigger.fork && { journal: false }), reporters: [reporter] };
  const result = await mergeIn({ isDownloaded: true, amend }, folders, options);
  // A fork's own report.html could hold anything, so the link is to the one made here.
  const isUploaded = uploaded.length === 1 && !trigger.fork && !result.record.stopped;
  const isAnnotated = runs.every(({ name }) => name === context.inputs.name);
  return { ...result, reportUrl: isUploaded ? runs[0]?.url : undefined, isAnnotated };
}
