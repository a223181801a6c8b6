import type { Session } from '../agents/agent.js';
import { agentNamed, DEFAULT_AGENT } from '../agents/registry.js';
import { memoize } from '../basics/memoize.js';
import { removeFolder } from '../files/remove-folder.js';
import type { Grading } from '../grade/evidence.js';
import { commandJudge } from '../models/command-judge.js';
import type { Model } from '../models/model.js';
import { openModel } from '../models/open-model.js';
import type { Files } from '../plan/inputs/fingerprints.js';
import type { PlannedColumn } from '../plan/plan.js';
import type { TrialTools } from '../tools/tools.js';
import { AgentSession } from './agent-session.js';
import { runModuleCheck } from './hooks/module-check.js';
import type { Resources } from './resources.js';
import { openShell } from './shell.js';
import type { CodeTree } from './staging/code-tree.js';
import { TrialLog } from './trial-log.js';

type ChecksModule = CodeTree & { file: string };

/** What the checks that run code have. */
interface CheckCode {
  tools: TrialTools;
  scripts: Files[];
  module?: ChecksModule;
}

/** Gives checks their judge and their shell. */
export class Graders {
  /** Rejects with `SetupError` if the judge has no key. */
  readonly judgeOf = memoize((column: PlannedColumn) => this.openJudge(column));

  constructor(private readonly resources: Resources) {}

  gradingIn(workspace: string, judge: Model | undefined, { tools, scripts, module }: CheckCode): Grading {
    const { settings, checks, redact, signal } = this.resources.context;
    const runCommand: Grading['runCommand'] = async (command, options) =>
      (await openShell(this.resources, workspace, tools, scripts)).run(command, options);
    const { judgeVotes: votes, exact } = settings;
    return {
      judge,
      votes,
      exact,
      custom: checks,
      runModuleCheck: module && this.moduleRunner(module),
      redact,
      signal,
      runCommand,
    };
  }

  private moduleRunner(module: ChecksModule): Grading['runModuleCheck'] {
    const { settings, signal, tell } = this.resources.context;
    const { timeout: timeoutSeconds } = settings;
    const log = (line: string): void => tell('debug', line);
    return async (name, args) => {
      const [scratch, sandbox] = await Promise.all([this.resources.folder('check'), this.resources.suiteSandbox()]);
      return runModuleCheck({ ...module, scratch, sandbox, signal, timeoutSeconds, log }, name, args);
    };
  }

  private async openJudge({ judge, agent }: PlannedColumn): Promise<Model | undefined> {
    const { settings, env } = this.resources.context;
    if (settings.graderCli) return commandJudge(settings.graderCli, settings, env);
    if (!judge) return undefined;
    const signedIn = agent.name === DEFAULT_AGENT ? agent : agentNamed(DEFAULT_AGENT, { env });
    return openModel(judge, await this.resources.gateway.get(), ({ system, model }) =>
      this.openSignedIn({ agent: signedIn, model, vendor: judge.vendor, onHost: false }, system),
    );
  }

  private async openSignedIn(column: PlannedColumn, system: string): Promise<Session> {
    const workspace = await this.resources.folder('judge');
    const request = { column, mode: 'answer' as const, workspace, skills: [], system };
    const session = await AgentSession.open(this.resources, request);
    return {
      send: (turn) => session.say(turn, new TrialLog()),
      close: () => session.close().then(() => removeFolder(workspace)),
    };
  }
}
