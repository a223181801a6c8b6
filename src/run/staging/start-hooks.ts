import { withDeadline } from '../../basics/deadline.js';
import { TrialError } from '../../record/trial.js';
import type { TrialTools } from '../../tools/tools.js';
import { AgentSession } from '../agent-session.js';
import type { Resources } from '../resources.js';
import type { ActiveTrial } from '../trial-runner.js';
import type { Installed } from './install.js';

/** An agent's own limit on a hook. */
const SECONDS = 600;

/**
 * Starts the agent and ends it with no prompt, so that the plugins' start hooks have run in the servers' home folder,
 * as they have for a user after the first session. Gives the hooks that failed.
 */
export async function runStartHooks(
  resources: Resources,
  { planned, inputs }: ActiveTrial,
  workspace: string,
  installed: Installed,
  { launch, home }: TrialTools,
): Promise<string[]> {
  const session = await AgentSession.open(resources, {
    column: planned.column,
    mode: planned.facts.mode,
    workspace,
    skills: inputs.skills.map(({ name }) => name),
    ...installed.session,
    tools: { launch, servers: [] },
    serversHome: home,
  });
  try {
    const late = new TrialError('timeout', `The plugin's start hooks did not end within ${SECONDS} s.`);
    return await withDeadline(SECONDS, resources.context.signal, late, (signal) => session.finish(signal));
  } finally {
    await session.close();
  }
}
