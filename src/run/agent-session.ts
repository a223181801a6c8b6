import type { Reply, Session, SessionSetting, Turn } from '../agents/agent.js';
import { removeFolder } from '../files/remove-folder.js';
import type { GatewayToken } from '../gateway/gateway.js';
import { limitsOf, upstreamOf } from '../models/server.js';
import { OFFLINE, type PlannedColumn } from '../plan/plan.js';
import { TrialError } from '../record/trial.js';
import { addUsage, NO_USAGE } from '../record/usage.js';
import type { Observation } from './findings.js';
import type { HookedTrial } from './hooks/hooks.js';
import type { RunContext } from './job.js';
import type { Resources } from './resources.js';

const ROUTING_CAP_USD = 0.75;

export interface SessionRequest extends Pick<SessionSetting, 'mode' | 'workspace' | 'skills' | 'system' | 'effort'> {
  column: PlannedColumn;
  /** What a suite's hooks have set up for the trial. */
  hooked?: Pick<HookedTrial, 'env' | 'shared'>;
  /** Called when the model starts to answer. */
  onAnswer?(): void;
}

/** An agent's session together with the home folder and the gateway token that end with it. */
export class AgentSession {
  private constructor(
    private readonly session: Session,
    private readonly token: GatewayToken | undefined,
    private readonly home: string,
    private readonly capUsd: number | undefined,
  ) {}

  static async open(request: SessionRequest, context: RunContext, resources: Resources): Promise<AgentSession> {
    const { column, hooked, onAnswer, ...setting } = request;
    const { mode, workspace, skills } = setting;
    const { agent, vendor } = column;
    const { maxBudgetUsd, bundledSkills } = context.settings;
    const contextTokens = await resources.checkServer(column);
    const [sandbox] = await Promise.all([
      column.onHost ? resources.host : resources.sandbox.get(),
      resources.prepare(agent),
    ]);
    const offline = column.model === OFFLINE;
    const upstream = offline
      ? { baseUrl: (await resources.offline.get()).url, free: true }
      : column.selfHosted && upstreamOf(column.selfHosted.server, context.settings.jobs);
    const maxCostUsd = maxBudgetUsd ?? (mode === 'routing' ? ROUTING_CAP_USD : undefined);
    const home = await resources.folder('home');
    const token =
      vendor && (await resources.gateway.get()).issueToken({ vendor, upstream, skills, maxCostUsd, onAnswer });
    // Routing processes share one workspace, which none of them may change.
    const [writable, shared] =
      mode === 'routing' ? [[], [workspace]] : [[workspace, ...(hooked ? [hooked.shared] : [])], []];
    try {
      context.signal.throwIfAborted();
      const session = await agent.open({
        ...setting,
        home,
        // Left to itself the agent lists skills as it does for its default model, which is what is estimated.
        model: offline ? undefined : column.model,
        bundledSkills,
        maxCostUsd,
        variables: hooked?.env,
        access: token?.access,
        replyEnded: token?.replyEnded,
        selfHosted: column.selfHosted && limitsOf(contextTokens),
        launch: ({ readable = [], ...command }) =>
          sandbox.launch({
            ...command,
            env: { ...hooked?.env, ...command.env },
            cwd: workspace,
            home,
            writable,
            readable: [...readable, ...shared],
          }),
      });
      return new AgentSession(session, token, home, maxCostUsd);
    } catch (error) {
      token?.revoke();
      await removeFolder(home);
      throw error;
    }
  }

  get reusable(): boolean {
    return this.session.reset !== undefined;
  }

  async reset(signal: AbortSignal): Promise<void> {
    await this.session.reset?.(signal);
    this.token?.read();
  }

  /** Adds the turn to the observation, whatever comes of it. */
  async say(turn: Omit<Turn, 'log'>, observation: Observation, onActivity?: () => void): Promise<Reply> {
    if (this.capUsd !== undefined && (observation.usage.costUsd ?? 0) >= this.capUsd) {
      throw new TrialError('budget', `The trial reached its cap of $${this.capUsd}.`);
    }
    const log = (line: string): void => {
      observation.log(line);
      onActivity?.();
    };
    const started = performance.now();
    observation.transcript.steps.push({ kind: 'user', text: turn.prompt });
    const { reply, failure } = await this.session.send({ ...turn, log }).then(
      (reply) => ({ reply, failure: undefined }),
      (failure: unknown) => ({ reply: undefined, failure }),
    );
    observation.durationMs += performance.now() - started;
    if (!turn.signal.aborted) await this.token?.settle();
    const refusal = this.account(reply ?? (failure instanceof TrialError ? failure : undefined), observation);
    if (!reply) throw refusal && !turn.signal.aborted ? refusal : failure;
    observation.transcript.steps = observation.transcript.steps.concat(reply.steps);
    observation.transcript.answer = reply.answer;
    observation.stderrTail = reply.stderrTail;
    // Some agents carry on, and exit with 0, after their model has failed. What they did then is not a result.
    if (refusal) throw refusal;
    return reply;
  }

  async close(): Promise<void> {
    await this.session.close();
    this.token?.revoke();
    await removeFolder(this.home);
  }

  /** Gives the reason for which the gateway gave up on a request, or the model on its reply, if either did. */
  private account(reply: Pick<Reply, 'usage' | 'model'> | undefined, observation: Observation): TrialError | undefined {
    const reading = this.token?.read();
    const usage = (this.token?.access.via === 'gateway' ? reading?.usage : reply?.usage) ?? NO_USAGE;
    this.token?.charge(usage);
    observation.usage = addUsage(observation.usage, usage);
    observation.model ??= reading?.model ?? reply?.model;
    observation.effort ??= reading?.effort;
    for (const name of reading?.undescribed ?? []) observation.undescribed.add(name);
    // Some agents take the words before a refusal for a finished answer.
    const cutShort = reading?.refused && !(reply instanceof TrialError);
    return reading?.error ?? (cutShort && reply ? new TrialError('model', 'The model refused to answer.') : undefined);
  }
}
