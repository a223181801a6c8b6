import { messageOf } from '../../basics/problem.js';
import { readStatus, type Subject, writeStatus } from '../../github/commit-status.js';
import { isOutdated } from '../../github/head.js';
import { log } from '../../github/log.js';
import { rerunChecks } from '../../github/rerun.js';
import { type ActionContext, type JobResult, verdictOf } from '../action-context.js';
import { reply } from './reply.js';

/** Resolves to false if another command for the commit has taken over. Rejects with GitHub's error. */
async function record({ api, runUrl }: ActionContext, subject: Subject, result: JobResult): Promise<boolean> {
  if ((await readStatus(api, subject))?.runUrl !== runUrl) return false;
  await writeStatus(api, subject, { verdict: verdictOf(result), runUrl });
  return true;
}

/**
 * Records a commanded run's verdict on its commit, comments, and runs the fork's own workflow again, whose job is the
 * required check and reads that verdict.
 */
export async function settle(context: ActionContext, result: JobResult, comment: () => Promise<void>): Promise<void> {
  const { api, inputs, trigger } = context;
  const { head, pullRequest } = trigger;
  if (!head || !pullRequest) return;
  const unsettled = async (text: string): Promise<void> => {
    log('warning', text);
    await reply(context, String(trigger.comment?.id), text);
  };
  try {
    if (!(await record(context, { name: inputs.name, commit: head.commit, pullRequest }, result))) {
      return log('notice', 'This is not the last command that was accepted for the commit, so nothing was published.');
    }
  } catch (error) {
    await comment();
    const remedy = 'Give the `publish` job `statuses: write`, and give the command again.';
    return unsettled(
      `The result was not recorded, so the required check is as it was. ${remedy} GitHub answered: ${messageOf(error)}`,
    );
  }
  await comment();
  if (await isOutdated(api, pullRequest.number, head.commit)) return;
  const reasons = await rerunChecks(api, head).catch((error: unknown) => [
    `That needs \`actions: write\` and \`contents: read\`, and a run of the last 30 days. GitHub answered: ${messageOf(error)}`,
  ]);
  if (reasons.length === 0) return;
  const remedy = 'Run it, or close and reopen the pull request, and the required check will take the result.';
  await unsettled(
    `The result is recorded, and the pull request's own workflow was not run again. ${remedy} ${reasons.join(' ')}`,
  );
}
