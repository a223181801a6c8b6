import { messageOf } from '../basics/problem.js';
import { isDenied } from '../github/api.js';
import { COMMENT_BYTES, keepComment, markerOf } from '../github/comment.js';
import { isOutdated } from '../github/head.js';
import { log } from '../github/log.js';
import { publishJournals } from '../journal/publish-journals.js';
import { additionsOf } from '../journal/record-run.js';
import { sharedResultsOf } from '../journal/shared-results.js';
import { EXIT_STATUS } from '../record/run-record.js';
import { SUMMARY_BYTES } from '../report/markdown.js';
import { type ActionContext, type Evaluated, type JobResult, verdictOf } from './action-context.js';
import { annotateResult } from './annotate-result.js';
import { renderJobResult } from './comment-body.js';
import { settle } from './fork/settle.js';
import { isPlanOrShard, mayBePublished, uploadResult } from './result-artifacts.js';
import { setOutput, writeSummary } from './step-results.js';
import { suggest } from './suggest.js';

const BAD_INPUT = 2;

function statusOf({ inputs, trigger }: ActionContext, result: JobResult): number {
  if (!('record' in result)) return result.cause === 'set-up' ? BAD_INPUT : EXIT_STATUS.inconclusive;
  const { verdict, stopped } = result.record;
  if (stopped?.fault === 'set-up') return BAD_INPUT;
  const hasNoSecrets = trigger.fork || trigger.pullRequest?.byDependabot;
  return inputs['allow-unevaluated'] && hasNoSecrets && stopped?.cause === 'no-key' ? 0 : EXIT_STATUS[verdict];
}

/** Sets the exit status, the summary and the outputs. This needs no network, so it comes before whatever could hang. */
export async function recordResult(context: ActionContext, result: JobResult): Promise<void> {
  process.exitCode = statusOf(context, result);
  await writeSummary(renderJobResult(result, { maxBytes: SUMMARY_BYTES }, context.trigger));
  setOutput('verdict', verdictOf(result));
  if (!('record' in result)) return;
  setOutput('output', result.folder);
  setOutput('cost-usd', result.record.usage.costUsd?.toFixed(4));
}

async function uploadReport(context: ActionContext, result: JobResult): Promise<string | undefined> {
  if (!('record' in result) || result.record.cases.length === 0) {
    if (mayBePublished(context)) await uploadResult(context, result);
    return undefined;
  }
  const reportUrl = result.reportUrl ?? (await uploadResult(context, result));
  if (reportUrl) {
    setOutput('report-url', reportUrl);
    await writeSummary(renderJobResult(result, { maxBytes: SUMMARY_BYTES, reportUrl }, context.trigger));
  }
  return reportUrl;
}

async function comment(context: ActionContext, result: JobResult, reportUrl?: string): Promise<void> {
  const { api, inputs, trigger } = context;
  if (!inputs.comment || !trigger.pullRequest) return;
  const marker = markerOf(inputs.name);
  const body = renderJobResult(result, { maxBytes: COMMENT_BYTES, marker, reportUrl }, trigger);
  const adopts = 'record' in result && result.record.notes.some(({ code }) => code === 'adoption');
  const isNews = 'record' in result ? result.record.verdict !== 'skipped' || adopts : result.cause === 'held-back';
  const create = isNews || trigger.askedBy !== undefined;
  const {
    head,
    pullRequest: { number },
  } = trigger;
  const isWanted = async (): Promise<boolean> => {
    if (!head || !(await isOutdated(api, number, head.commit))) return true;
    log('notice', `${head.commit.slice(0, 7)} is no longer the pull request's head, so the comment was left alone.`);
    return false;
  };
  try {
    await keepComment(api, { pullRequest: number, marker, body, create, isWanted });
    if ('record' in result) await suggest(context, result);
  } catch (error) {
    if (!isDenied(error)) return log('warning', `The comment was not posted: ${messageOf(error)}`);
    if (trigger.fork && !trigger.upstream && !trigger.askedBy) {
      return log('notice', "A fork's token cannot have `pull-requests: write`, so the report is only in the summary.");
    }
    log('warning', 'The comment was not posted. Give this job `pull-requests: write`, or set `comment: false`.');
  }
}

async function pushJournals({ inputs, trigger }: ActionContext, { record, settings }: Evaluated): Promise<void> {
  const { 'journal-publish': to, 'github-token': token } = inputs;
  const additions = additionsOf(record, settings);
  const results = to === 'branch' && settings.journal !== false ? sharedResultsOf(record) : new Map();
  if (to === 'artifact' || to === 'off' || additions.length + results.size === 0 || trigger.fork) return;
  const branch = trigger.ownBranch;
  const destination = to === 'branch' ? { to, token, results } : branch && { to, branch, token };
  if (!destination)
    return log('notice', `No record was pushed, since this \`${trigger.event}\` has no branch to commit to.`);
  const { status, message } = await publishJournals(settings.root, additions, destination);
  log(status === 'failed' ? 'warning' : status === 'denied' ? 'notice' : 'info', message);
}

/** Annotates, uploads the artifact, comments and pushes the journal. No failure here changes the verdict. */
export async function reportResult(context: ActionContext, result: JobResult): Promise<void> {
  const [reportUrl] = await Promise.all([uploadReport(context, result), annotateResult(context, result)]);
  const { inputs, trigger } = context;
  if (isPlanOrShard(context) || inputs.command === 'accept') return;
  if (trigger.fork && trigger.comment) {
    // Anyone can comment, so only the job that publishes a maintainer's command may write anything.
    if (trigger.askedBy && inputs.command === 'publish')
      await settle(context, result, () => comment(context, result, reportUrl));
    return;
  }
  await Promise.all([comment(context, result, reportUrl), 'record' in result && pushJournals(context, result)]);
}
