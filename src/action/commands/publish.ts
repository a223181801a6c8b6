import { join } from 'node:path';
import { uniqueBy } from '../../basics/group-by.js';
import { formatProblem, type Problem, SetupError } from '../../basics/problem.js';
import type { WorkflowTrigger } from '../../github/event.js';
import { log } from '../../github/log.js';
import { checkJournalOption } from '../../journal/record-run.js';
import { mergeIn } from '../../merge/merge.js';
import { loadSettings } from '../../options/load.js';
import { readRunRecord } from '../../record/read-record.js';
import type { Reporter } from '../../record/run-events.js';
import type { RunRecord } from '../../record/run-record.js';
import { terminalReporter } from '../../report/terminal.js';
import { decide } from '../../verdict/decide.js';
import { type ActionContext, type JobResult, type Unevaluated, unevaluated } from '../action-context.js';
import { withoutEstimate } from '../ci-options.js';
import { downloadResults } from '../result-artifacts.js';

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
function withOrigin(record: RunRecord, { upstream, pullRequest, fork }: WorkflowTrigger): RunRecord {
  const notes = fork ? [FROM_A_FORK, ...record.notes] : record.notes;
  return upstream ? { ...record, notes, pullRequest: pullRequest?.number, runUrl: upstream.url } : { ...record, notes };
}

/** The merge knows only that shards are missing, and the other jobs' artifacts say why. */
function withStopCause(record: RunRecord, faults: string[], held: Problem[]): RunRecord {
  if (faults.length > 0)
    return { ...record, stopped: { cause: 'interrupted', fault: 'set-up', message: [...new Set(faults)].join(' ') } };
  if (held.length === 0) return record;
  return { ...record, stopped: { cause: 'held-back', message: held.map(({ message }) => message).join(' ') } };
}

/** Why a fault in the set-up stopped the run in this folder, if one did. */
async function setupFaultIn(folder: string): Promise<string[]> {
  const { stopped } = await readRunRecord(join(folder, 'run.json'));
  return stopped?.fault === 'set-up' ? [stopped.message] : [];
}

/** `command: publish`. It reads artifacts as data, and runs nothing. */
export async function publish(context: ActionContext): Promise<JobResult> {
  const { given, trigger, env } = context;
  // Bad settings are reported even where there turns out to be nothing to merge.
  await checkJournalOption(await loadSettings(given));
  const uploaded = await downloadResults(context);
  const runs = uploaded.filter((each) => 'folder' in each);
  const others = uploaded.filter((each) => 'cause' in each);
  const broken = others.filter(({ cause }) => cause === 'set-up' || cause === 'crash');
  // If a key is revoked midway, later shards have no record. The earlier ones were paid for, so they are still merged.
  const isPartlyRun = runs.length > 0 && broken.every(({ cause }) => cause === 'set-up');
  if (broken[0] && !isPartlyRun) return { cause: broken[0].cause, problems: problemsOf(broken), isAnnotated: true };
  const held = problemsOf(others.filter(({ cause }) => cause === 'held-back'));
  if (runs.length === 0 && held.length > 0) return { cause: 'held-back', problems: held };
  if (runs.length === 0) {
    const remedy = 'See why the evaluating job failed or did not start. It needs the same `name`, and `artifact` on.';
    return unevaluated('crash', `No job uploaded a run under the name ${context.inputs.name}.`, remedy);
  }

  const folders = runs.map((each) => each.folder);
  const amend = async (merged: RunRecord): Promise<RunRecord> => {
    requireHead(merged, trigger);
    // One commit can head several pull requests. The record may choose among those, and no other.
    trigger.pullRequest =
      trigger.upstream?.pullRequests.find(({ number }) => number === merged.pullRequest) ?? trigger.pullRequest;
    const lateFaults = await Promise.all(folders.map(setupFaultIn));
    const faults = [...lateFaults.flat(), ...problemsOf(broken).map(formatProblem)];
    return decide(withoutEstimate(withStopCause(withOrigin(merged, trigger), faults, held)));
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
