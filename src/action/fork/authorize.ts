import { SetupError } from '../../basics/problem.js';
import type { WorkflowTrigger } from '../../github/event.js';
import { readCommand, readCurrentCommand } from '../../github/fork-command.js';
import type { ActionContext } from '../action-context.js';

/**
 * The trigger, with the commit that a maintainer's command names. Each job asks for itself, since one can be run
 * again alone. Throws `SetupError` for a command that must start nothing.
 */
export async function withCommand({ trigger, api, inputs }: ActionContext): Promise<WorkflowTrigger> {
  if (!trigger.fork || !trigger.head || inputs.command === 'plan') return trigger;
  // A push during the evaluation voids its result, and the commit's pending status still has to be ended.
  const command = await (inputs.command === 'publish' ? readCommand : readCurrentCommand)(trigger, api);
  if (!command) return trigger;
  if ('why' in command) throw SetupError.of('command-refused', 'Nothing was started.', command.why);
  return { ...trigger, askedBy: command.by, head: { ...trigger.head, commit: command.commit } };
}
