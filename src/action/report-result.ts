import * as core from '@actions/core';
import { formatProblem, messageOf } from '../basics/problem.js';
import { git } from '../git/git.js';
import { isDenied } from '../github/api.js';
import { COMMENT_BYTES, keepComment, markerOf } from '../github/comment.js';
import { annotate, log } from '../github/log.js';
import { publishJournals } from '../journal/publish-journals.js';
import { additionsOf } from '../journal/record-run.js';
import { sharedResultsOf } from '../journal/shared-results.js';
import { EXIT_STATUS } from '../record/run-record.js';
import { type Annotation, annotationsOf } from '../report/annotations.js';
import { SUMMARY_BYTES } from '../report/markdown.js';
import type { ActionContext, Evaluated, JobResult } from './action-context.js';
import { renderJobResult } from './comment-body.js';
import type { OUTPUTS } from './inputs-and-outputs.js';
import { uploadResult } from './result-artifacts.js';

const BAD_INPUT = 2;

const setOutput: (name: keyof typeof OUTPUTS, value: unknown) => void = core.setOutput;

export async function writeSummary(markdown: string): Promise<void> {
  await core.summary
    .emptyBuffer()
    .addRaw(markdown)
    .write({ overwrite: true })
    .catch((error: unknown) => log('warning', `The step summary was not written: ${messageOf(error)}`));
}

/** These leave the comment and the journal to a later `publish` job. */
function isPlanOrShard({ inputs: { command }, given }: ActionContext): boolean {
  return command === 'plan' || (command === 'run' && given.shard !== undefined);
}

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
  await writeSummary(renderJobResult(result, { maxBytes: SUMMARY_BYTES }));
  setOutput('verdict', 'record' in result ? result.record.verdict : 'inconclusive');
  if (!('record' in result)) return;
  setOutput('output', result.folder);
  setOutput('cost-usd', result.record.usage.costUsd?.toFixed(4));
}

async function annotateResult({ given, trigger }: ActionContext, result: JobResult): Promise<void> {
  const annotations: Annotation[] = [];
  // Under `workflow_run`, annotations would land on the default branch's files.
  const onFiles = !trigger.upstream && !result.isAnnotated;
  if ('record' in result) {
    const { record } = result;
    const level = process.exitCode ? 'error' : 'notice';
    const message = record.stopped?.fault === 'set-up' ? record.stopped.message : record.reason;
    if (EXIT_STATUS[record.verdict] !== 0) annotations.push({ level, title: 'skill-evals', message });
    // The merge annotates a shard's cases.
    if (!record.shard && onFiles) annotations.push(...annotationsOf(record));
  } else {
    for (const problem of result.problems) {
      const { file, line, level, code, message, remedy = '' } = problem;
      log('info', formatProblem(problem));
      annotations.push({
        ...(onFiles && { file, line }),
        level,
        title: code,
        message: `${message} ${remedy}`,
      });
    }
  }
  const hasFiles = annotations.some(({ file }) => file);
  annotate(annotations, hasFiles ? await git(given.root ?? '.', ['rev-parse', '--show-prefix']).catch(() => '') : '');
}

async function uploadReport(context: ActionContext, result: JobResult): Promise<string | undefined> {
  const mayBePublished =
    context.inputs.command !== 'publish' && (isPlanOrShard(context) || !context.inputs.comment || context.trigger.fork);
  if (!('record' in result) || result.record.cases.length === 0) {
    if (mayBePublished) await uploadResult(context, result);
    return undefined;
  }
  const reportUrl = result.reportUrl ?? (await uploadResult(context, result));
  if (reportUrl) {
    setOutput('report-url', reportUrl);
    await writeSummary(renderJobResult(result, { maxBytes: SUMMARY_BYTES, reportUrl }));
  }
  return reportUrl;
}

async function comment({ api, inputs, trigger }: ActionContext, result: JobResult, reportUrl?: string): Promise<void> {
  if (!inputs.comment || !trigger.pullRequest) return;
  const marker = markerOf(inputs.name);
  const body = renderJobResult(result, { maxBytes: COMMENT_BYTES, marker, reportUrl });
  const create = 'record' in result ? result.record.verdict !== 'skipped' : result.cause === 'held-back';
  try {
    await keepComment(api, { pullRequest: trigger.pullRequest.number, marker, body, create });
  } catch (error) {
    if (!isDenied(error)) return log('warning', `The comment was not posted: ${messageOf(error)}`);
    if (trigger.fork && !trigger.upstream) {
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
  await annotateResult(context, result);
  const reportUrl = await uploadReport(context, result);
  if (isPlanOrShard(context)) return;
  await Promise.all([comment(context, result, reportUrl), 'record' in result && pushJournals(context, result)]);
}
