import * as core from '@actions/core';
import { formatProblem, messageOf } from '../basics/problem.js';
import { git } from '../git/git.js';
import { isDenied } from '../github/api.js';
import { COMMENT_BYTES, keepComment, markerOf } from '../github/comment.js';
import { annotate, log } from '../github/log.js';
import { publishJournals } from '../journal/publish-journals.js';
import { additionsOf } from '../journal/record-run.js';
import { EXIT_STATUS } from '../record/run-record.js';
import { type Annotation, annotationsOf } from '../report/annotations.js';
import { SUMMARY_BYTES } from '../report/markdown.js';
import { renderEnding } from './comment-body.js';
import type { OUTPUTS } from './declarations.js';
import type { Evaluated, Job, JobResult } from './job.js';
import { uploadPart } from './shard-artifacts.js';

const BAD_INPUT = 2;

const setOutput: (name: keyof typeof OUTPUTS, value: unknown) => void = core.setOutput;

export async function writeSummary(markdown: string): Promise<void> {
  await core.summary
    .emptyBuffer()
    .addRaw(markdown)
    .write({ overwrite: true })
    .catch((error: unknown) => log('warning', `The step summary was not written: ${messageOf(error)}`));
}

/** A plan or a shard is only a part, and leaves the comment and the journal to `publish`. */
function isPart({ inputs: { command }, given }: Job): boolean {
  return command === 'plan' || (command === 'run' && given.shard !== undefined);
}

function statusOf({ inputs, trigger }: Job, ending: JobResult): number {
  if (!('record' in ending)) return ending.cause === 'set-up' ? BAD_INPUT : EXIT_STATUS.inconclusive;
  const { verdict, stopped } = ending.record;
  if (stopped?.fault === 'set-up') return BAD_INPUT;
  const hasNoSecrets = trigger.fork || trigger.pullRequest?.byDependabot;
  return inputs['allow-unevaluated'] && hasNoSecrets && stopped?.cause === 'no-key' ? 0 : EXIT_STATUS[verdict];
}

/** What needs no network, and so is safe before anything that could hang or be cancelled. */
export async function settle(job: Job, ending: JobResult): Promise<void> {
  process.exitCode = statusOf(job, ending);
  await writeSummary(renderEnding(ending, { maxBytes: SUMMARY_BYTES }));
  setOutput('verdict', 'record' in ending ? ending.record.verdict : 'inconclusive');
  if (!('record' in ending)) return;
  setOutput('output', ending.folder);
  setOutput('cost-usd', ending.record.usage.costUsd?.toFixed(4));
}

async function annotateEnding({ given, trigger }: Job, ending: JobResult): Promise<void> {
  const annotations: Annotation[] = [];
  // Under `workflow_run` they would land on the default branch's files.
  const onFiles = !trigger.upstream && !ending.isAnnotated;
  if ('record' in ending) {
    const { record } = ending;
    const level = process.exitCode ? 'error' : 'notice';
    const message = record.stopped?.fault === 'set-up' ? record.stopped.message : record.reason;
    if (EXIT_STATUS[record.verdict] !== 0) annotations.push({ level, title: 'skill-evals', message });
    // The merge annotates a shard's cases.
    if (!record.shard && onFiles) annotations.push(...annotationsOf(record));
  } else {
    for (const problem of ending.problems) {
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

async function share(job: Job, ending: JobResult): Promise<string | undefined> {
  const mayBePublished = job.inputs.command !== 'publish' && (isPart(job) || !job.inputs.comment || job.trigger.fork);
  if (!('record' in ending) || ending.record.cases.length === 0) {
    if (mayBePublished) await uploadPart(job, ending);
    return undefined;
  }
  const reportUrl = ending.reportUrl ?? (await uploadPart(job, ending));
  if (reportUrl) {
    setOutput('report-url', reportUrl);
    await writeSummary(renderEnding(ending, { maxBytes: SUMMARY_BYTES, reportUrl }));
  }
  return reportUrl;
}

async function comment({ api, inputs, trigger }: Job, ending: JobResult, reportUrl?: string): Promise<void> {
  if (!inputs.comment || !trigger.pullRequest) return;
  const marker = markerOf(inputs.name);
  const body = renderEnding(ending, { maxBytes: COMMENT_BYTES, marker, reportUrl });
  const create = 'record' in ending ? ending.record.verdict !== 'skipped' : ending.cause === 'held-back';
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

async function pushJournals({ inputs, trigger }: Job, { record, settings }: Evaluated): Promise<void> {
  const { 'journal-publish': to, 'github-token': token } = inputs;
  const additions = additionsOf(record, settings);
  if (to === 'artifact' || to === 'off' || additions.length === 0 || trigger.fork) return;
  const branch = trigger.ownBranch;
  const destination = to === 'branch' ? { to, token } : branch && { to, branch, token };
  if (!destination)
    return log('notice', `No record was pushed, since this \`${trigger.event}\` has no branch to commit to.`);
  const { status, message } = await publishJournals(settings.root, additions, destination);
  log(status === 'failed' ? 'warning' : status === 'denied' ? 'notice' : 'info', message);
}

/** Tells everyone. No failure here changes the verdict. */
export async function announce(job: Job, ending: JobResult): Promise<void> {
  await annotateEnding(job, ending);
  const reportUrl = await share(job, ending);
  if (isPart(job)) return;
  await Promise.all([comment(job, ending, reportUrl), 'record' in ending && pushJournals(job, ending)]);
}
