import type { PlannedCase } from '../plan/plan.js';
import type { Resources } from './resources.js';
import { gradedResult } from './trial-result.js';
import type { TrialRunner } from './trial-runner.js';

export function isBotCase({ suite }: PlannedCase): boolean {
  return suite.target?.kind === 'bot';
}

/** Throws `SetupError` naming every scenario that cannot run. Gives nothing where the run has no bot. */
export async function openBotRunner(cases: PlannedCase[], resources: Resources): Promise<TrialRunner | undefined> {
  const runnable = cases.filter((planned) => isBotCase(planned) && !planned.facts.fault);
  if (!runnable[0]) return undefined;
  const { settings, env, output, signal, redact, tell } = resources.context;
  const { openBots } = await import('../bots/bots.js');
  // A scenario has a judge of its own, which only one that is asked for overrides.
  const judge =
    settings.judgeModel || settings.graderCli ? await resources.graders.judgeOf(runnable[0].column) : undefined;
  const gateway = await resources.gateway.get();
  const verbose = (text: string): void => tell('conversation', text);
  const scenarios = runnable.map((planned) => planned.case);
  const bots = openBots(scenarios, { settings, env, output, sandbox: resources.host, gateway, judge, redact, verbose });
  return {
    close: () => bots.close(),
    async run({ planned, position, log, folder, started }) {
      const conversation = await bots.run(planned.case, { folder, attempt: position.index, started, signal });
      log.conversation = conversation;
      log.transcript = conversation.transcript;
      log.durationMs = conversation.durationMs;
      return gradedResult({ position, log });
    },
  };
}
