import { messageOf, SetupError } from '../../basics/problem.js';
import { isDenied } from '../../github/api.js';
import { type CommandStatus, readStatus } from '../../github/commit-status.js';
import { WITHOUT_SECRETS } from '../../github/event.js';
import { log } from '../../github/log.js';
import { EXIT_STATUS } from '../../record/run-record.js';
import { markdownLine } from '../../report/markdown-text.js';
import type { ActionContext } from '../action-context.js';
import { setOutput, writeSummary } from '../step-results.js';

async function findStatus({ api, inputs, trigger, attempt }: ActionContext): Promise<CommandStatus | undefined> {
  const { fork, head, pullRequest, upstream, event } = trigger;
  const isOwnRun = WITHOUT_SECRETS.includes(event) || (upstream && inputs.command === 'publish');
  if (!fork || !head || !pullRequest || !isOwnRun) return undefined;
  try {
    return await readStatus(api, { name: inputs.name, commit: head.commit, pullRequest });
  } catch (error) {
    const message = `The result of a maintainer's command, if there is one, could not be read: ${messageOf(error)}.`;
    // A command runs this job again, and `allow-unevaluated` must not then pass what the command failed.
    if (attempt > 1 && !isDenied(error)) throw SetupError.of('no-status', message, 'Run all jobs again.');
    log('notice', isDenied(error) ? `${message} Give this job \`statuses: read\`.` : message);
    return undefined;
  }
}

/** In a fork's own run: if a maintainer's command has evaluated this commit, ends the step with that verdict. */
export async function reportSettled(context: ActionContext): Promise<boolean> {
  const status = await findStatus(context);
  if (!status || status.verdict === 'pending') return false;
  const { verdict, runUrl } = status;
  const text = `A maintainer's command evaluated ${context.trigger.head?.commit}, with the verdict \`${verdict}\`.`;
  process.exitCode = EXIT_STATUS[verdict];
  setOutput('verdict', verdict);
  if (context.inputs.command === 'plan') {
    setOutput('matrix', { include: [] });
    setOutput('jobs', 0);
  }
  log(process.exitCode ? 'error' : 'info', `${text} See ${runUrl}`);
  await writeSummary(`### Skill evals\n\n${markdownLine([`${text} The report is in the pull request's comment.`])}\n`);
  return true;
}
