import { memoize } from '../basics/memoize.js';
import { formatProblem } from '../basics/problem.js';
import { obtain } from '../changes/ci-base.js';
import { git } from '../git/git.js';
import { linesIn } from '../git/moved-lines.js';
import { remoteAccess } from '../git/remote.js';
import { commandFor } from '../github/fork-command.js';
import { annotate, log, shownOf } from '../github/log.js';
import { EXIT_STATUS } from '../record/run-record.js';
import { type Annotation, annotationsOf } from '../report/annotations.js';
import type { ActionContext, JobResult } from './action-context.js';

function annotationsFor({ trigger }: ActionContext, result: JobResult): Annotation[] {
  // Under these events, annotations would land on the default branch's files.
  const onFiles = !trigger.upstream && trigger.event !== 'issue_comment' && !result.isAnnotated;
  if (!('record' in result)) {
    return result.problems.map(({ file, line, level, code, message, remedy = '' }) => ({
      ...(onFiles && { file, line }),
      level,
      title: code,
      message: `${message} ${remedy}`,
    }));
  }
  const { record } = result;
  const level = process.exitCode ? 'error' : 'notice';
  const command = trigger.fork && record.stopped?.cause === 'no-key' && trigger.head && commandFor(trigger.head.commit);
  const reason = command ? `${record.reason} A maintainer can evaluate it with the comment ${command}` : record.reason;
  const message = record.stopped?.fault === 'set-up' ? record.stopped.message : reason;
  const verdict: Annotation[] = EXIT_STATUS[record.verdict] === 0 ? [] : [{ level, title: 'skill-evals', message }];
  // The merge annotates a shard's cases.
  return [...verdict, ...(!record.shard && onFiles ? annotationsOf(record) : [])];
}

/** GitHub shows annotations on the pull request's head, and the checkout is a merge commit whose lines may differ. */
async function onHead({ given, trigger, inputs }: ActionContext, annotations: Annotation[]): Promise<Annotation[]> {
  const root = given.root ?? '.';
  if (!trigger.head || !annotations.some(({ line }) => line)) return annotations;
  const head = await obtain(root, trigger.head.commit, await remoteAccess(root, inputs['github-token']));
  const linesOf = memoize((file: string) => linesIn(root, head, file));
  const moved: Annotation[] = [];
  for (const each of annotations) {
    moved.push(each.file && each.line ? { ...each, line: (await linesOf(each.file))(each.line) } : each);
  }
  return moved;
}

export async function annotateResult(context: ActionContext, result: JobResult): Promise<void> {
  if (!('record' in result)) for (const problem of result.problems) log('info', formatProblem(problem));
  const annotations = shownOf(annotationsFor(context, result));
  if (!annotations.some(({ file }) => file)) return annotate(annotations, '');
  const prefix = await git(context.given.root ?? '.', ['rev-parse', '--show-prefix']).catch(() => '');
  annotate(await onHead(context, annotations).catch(() => annotations), prefix);
}
