import { messageOf, SetupError } from '../../basics/problem.js';
import { writeStatus } from '../../github/commit-status.js';
import { readCurrentCommand } from '../../github/fork-command.js';
import { log } from '../../github/log.js';
import { markdownLine } from '../../report/markdown-text.js';
import type { ActionContext } from '../action-context.js';
import { reply } from '../fork/reply.js';
import { setOutput, writeSummary } from '../step-results.js';

async function say(text: string): Promise<void> {
  log('info', text);
  await writeSummary(`${markdownLine([text])}\n`);
}

/** `command: accept`. Decides whether a comment starts the evaluation of a fork, and reads none of the fork's files. */
export async function accept(context: ActionContext): Promise<undefined> {
  const { api, trigger, inputs, runUrl } = context;
  const command = await readCurrentCommand(trigger, api);
  if (!command || !trigger.pullRequest) return void (await say('This event is no command on a pull request.'));
  if ('why' in command) {
    const text = `Nothing was started. ${command.why}`;
    await say(text);
    return void (command.replyKey && (await reply(context, command.replyKey, text)));
  }
  const { commit, by } = command;
  const subject = { name: inputs.name, commit, pullRequest: trigger.pullRequest };
  await writeStatus(api, subject, { verdict: 'pending', runUrl }).catch((error: unknown) => {
    const message = `The commit's status could not be set, so nothing was started: ${messageOf(error)}.`;
    throw SetupError.of('no-status', message, 'Give this job `statuses: write`.');
  });
  setOutput('commit', commit);
  await say(`${by} asked for ${commit} to be evaluated.`);
}
