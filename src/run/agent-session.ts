import type { Reply, Session, SessionSetting, Turn } from '../agents/agent.js';
import { pausingAtQuestions } from '../agents/questions.js';
import { slashCommandOf } from '../agents/slash-command.js';
import type { Step } from '../agents/transcript.js';
import { removeFolder } from '../files/remove-folder.js';
import type { GatewayToken } from '../gateway/gateway.js';
import { isSameModel } from '../gateway/same-model.js';
import { limitsOf, upstreamOf } from '../models/server.js';
import { OFFLINE, type PlannedColumn } from '../plan/plan.js';
import { TrialError } from '../record/trial.js';
import { addUsage, NO_USAGE } from '../record/usage.js';
import { temporaryVariables } from '../sandbox/environment.js';
import type { TrialTools } from '../tools/tools.js';
import type { Resources } from './resources.js';
import type { TrialLog } from './trial-log.js';

const ROUTING_CAP_USD = 0.75;

interface SessionRequest
  extends Pick<
    SessionSetting,
    'mode' | 'workspace' | 'skills' | 'aliases' | 'plugins' | 'system' | 'effort' | 'serversHome'
  > {
  column: PlannedColumn;
  /** Holds the plugins, and all that goes with them. */
  pluginFolder?: string;
  tools?: Pick<TrialTools, 'launch' | 'servers'>;
  /** Whether the next prompt answers a question that the agent asks with a tool. */
  converses?: boolean;
  /** Called when the model starts to answer. */
  onAnswer?(): void;
}

/** Routing processes share one workspace, which none of them may change, unless they run hooks. */
export function sharesWorkspace(plugins: { hasHooks: boolean }[] = []): boolean {
  return !plugins.some(({ hasHooks }) => hasHooks);
}

/** An agent's session together with the home folder and the gateway token that end with it. */
export class AgentSession {
  private constructor(
    private readonly session: Session,
    /** The same, or one that pauses at questions. */
    private readonly speaker: Pick<Session, 'send'>,
    private readonly token: GatewayToken | undefined,
    private readonly home: string,
    private readonly capUsd: number | undefined,
    private readonly asked: string | undefined,
  ) {}

  static async open(resources: Resources, request: SessionRequest): Promise<AgentSession> {
    const { context } = resources;
    const { column, tools, pluginFolder, converses, onAnswer, ...setting } = request;
    const { mode, workspace, skills, serversHome } = setting;
    const { agent, vendor, bundledSkills = false } = column;
    const { maxBudgetUsd } = context.settings;
    const contextTokens = await resources.checkServer(column);
    const [sandbox] = await Promise.all([
      column.onHost ? resources.host : resources.sandbox.get(),
      resources.install(agent),
    ]);
    const offline = column.model === OFFLINE;
    const upstream = offline
      ? { baseUrl: (await resources.offline.get()).url, free: true }
      : column.selfHosted && upstreamOf(column.selfHosted.server, context.settings.jobs);
    const maxCostUsd = maxBudgetUsd ?? (mode === 'routing' ? ROUTING_CAP_USD : undefined);
    const home = await resources.folder('home');
    const token =
      vendor && (await resources.gateway.get()).issueToken({ vendor, upstream, skills, maxCostUsd, onAnswer });
    const staged = pluginFolder ? [workspace, pluginFolder] : [workspace];
    const isShared = mode === 'routing' && sharesWorkspace(setting.plugins);
    const [writable, shared] = isShared ? [[], staged] : [[...staged, ...(tools?.launch.writable ?? [])], []];
    // A server's answer may name a file that it has written there.
    const temporary = serversHome ? temporaryVariables(serversHome) : {};
    try {
      context.signal.throwIfAborted();
      const session = await agent.open({
        ...setting,
        home,
        // An offline run estimates the agent's default model, so the agent must list skills as it does for that one.
        model: offline ? undefined : column.model,
        bundledSkills,
        maxCostUsd,
        variables: tools?.launch.env,
        servers: tools?.servers,
        hasMockedPrograms: tools?.launch.firstOnPath !== undefined,
        access: token?.access,
        replyEnded: token?.replyEnded,
        selfHosted: column.selfHosted && limitsOf(contextTokens),
        launch: ({ readable = [], ...command }) =>
          sandbox.launch({
            ...command,
            env: { ...temporary, ...tools?.launch.env, ...command.env },
            firstOnPath: tools?.launch.firstOnPath,
            cwd: workspace,
            home: command.home ?? home,
            writable: serversHome ? [...writable, home, serversHome] : writable,
            readable: [...readable, ...shared, ...(tools?.launch.readable ?? [])],
          }),
      });
      const speaker = converses ? pausingAtQuestions(session) : session;
      return new AgentSession(session, speaker, token, home, maxCostUsd, column.model);
    } catch (error) {
      token?.revoke();
      await removeFolder(home);
      throw error;
    }
  }

  get reusable(): boolean {
    return this.session.reset !== undefined;
  }

  get restarts(): boolean {
    return this.session.restarts ?? false;
  }

  async reset(signal: AbortSignal): Promise<void> {
    await this.session.reset?.(signal);
    this.token?.read();
  }

  /** Adds the turn to the log, whatever comes of it. */
  async say(turn: Omit<Turn, 'log'>, log: TrialLog, onActivity?: () => void): Promise<Reply> {
    if (this.capUsd !== undefined && (log.usage.costUsd ?? 0) >= this.capUsd) {
      throw new TrialError('budget', `The trial reached its cap of $${this.capUsd}.`);
    }
    const onLine = (line: string): void => {
      log.addLine(line);
      onActivity?.();
    };
    let stepsSoFar = (): Step[] => [];
    const follow: Turn['follow'] = (given) => {
      stepsSoFar = given;
    };
    const started = performance.now();
    log.transcript.steps.push({ kind: 'user', text: turn.prompt });
    this.token?.reportTo(log.delays);
    const { reply, failure } = await this.speaker.send({ ...turn, follow, log: onLine, delays: log.delays }).then(
      (reply) => ({ reply, failure: undefined }),
      (failure: unknown) => ({ reply: undefined, failure }),
    );
    if (reply) log.transcript.steps = log.transcript.steps.concat(reply.steps);
    else log.addUnfinished(stepsSoFar());
    log.failedHooks = this.session.failedHooks?.() ?? [];
    log.durationMs += performance.now() - started;
    if (!turn.signal.aborted) await this.token?.settle();
    const refusal = this.account(reply ?? (failure instanceof TrialError ? failure : undefined), log, turn.prompt);
    if (turn.signal.aborted && refusal?.kind === 'model') log.modelError = refusal;
    if (!reply) throw refusal && !turn.signal.aborted ? refusal : failure;
    log.transcript.answer = reply.answer;
    log.stderrTail = reply.stderrTail;
    // Some agents carry on, and exit with 0, after their model has failed. What they did then is not a result.
    if (refusal) throw refusal;
    return reply;
  }

  /** Lets the agent leave as it does for a user. Gives the hooks that have failed. */
  async finish(signal: AbortSignal): Promise<string[]> {
    await this.session.finish?.(signal);
    return this.session.failedHooks?.() ?? [];
  }

  async close(): Promise<void> {
    await this.session.close();
    this.token?.revoke();
    await removeFolder(this.home);
  }

  /** Logs what the turn used. Returns an error if the gateway gave up on a request or the model refused to answer. */
  private account(
    reply: Pick<Reply, 'usage' | 'model'> | undefined,
    log: TrialLog,
    prompt: string,
  ): TrialError | undefined {
    const reading = this.token?.read();
    const usage = (this.token?.access.via === 'gateway' ? reading?.usage : reply?.usage) ?? NO_USAGE;
    this.token?.charge(usage);
    log.usage = addUsage(log.usage, usage);
    const model = reading?.model ?? reply?.model;
    // A skill or a command that the prompt calls may name another model, which says nothing of the one under test.
    if (!slashCommandOf(prompt) || isSameModel(model ?? '', this.asked ?? '', false)) {
      log.model ??= model;
      log.effort ??= reading?.effort;
    }
    for (const name of reading?.undescribed ?? []) log.undescribed.add(name);
    // Some agents take the words before a refusal for a finished answer.
    const cutShort = reading?.refused && !(reply instanceof TrialError);
    return reading?.error ?? (cutShort && reply ? new TrialError('model', 'The model refused to answer.') : undefined);
  }
}
