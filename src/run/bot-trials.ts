import type { Bots } from '../bots/bots.js';
import type { PlannedCase } from '../plan/plan.js';
import { outcomeOfChecks } from '../record/trial.js';
import { errorOf, type Findings } from './findings.js';
import type { Graders } from './graders.js';
import type { Job, RunContext } from './job.js';
import type { Resources } from './resources.js';

export function isBotCase({ suite }: PlannedCase): boolean {
  return suite.target?.kind === 'bot';
}

/** Throws `SetupError` naming every scenario that cannot run. Gives nothing where the run has no bot. */
export async function connectBots(
  cases: PlannedCase[],
  context: RunContext,
  resources: Resources,
  graders: Graders,
): Promise<Bots | undefined> {
  const scenarios = cases.filter((planned) => isBotCase(planned) && !planned.facts.fault);
  if (!scenarios[0]) return undefined;
  const { settings, env, output, redact, tell } = context;
  const { openBots } = await import('../bots/bots.js');
  // A scenario has a judge of its own, which only one that is asked for overrides.
  const judge = settings.judgeModel || settings.graderCli ? await graders.judgeOf(scenarios[0].column) : undefined;
  const gateway = await resources.gateway.get();
  const verbose = (text: string): void => tell('conversation', text);
  const cast = { settings, env, output, sandbox: resources.host, gateway, judge, redact, verbose };
  return openBots(
    scenarios.map((planned) => planned.case),
    cast,
  );
}

export async function runBotTrial(bots: Bots, job: Job, signal: AbortSignal): Promise<Findings> {
  const { observation, folder, index, planned } = job;
  const { transcript, checks, conversation, judgeUsage, error, durationMs } = await bots.run(planned.case, {
    folder,
    attempt: index,
    started: job.started,
    signal,
  });
  Object.assign(observation.transcript, transcript);
  observation.durationMs = durationMs;
  const outcome = outcomeOfChecks(checks);
  return observation.findings({ outcome, checks, conversation, error: errorOf(checks, error) }, judgeUsage);
}
