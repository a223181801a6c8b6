import * as z from 'zod';
import { valueAt } from '../../basics/json.js';
import { TrialError } from '../../record/trial.js';
import type { Child } from '../../sandbox/sandbox.js';
import type { Reply, Ruling, Session, SessionSetting, Turn } from '../agent.js';
import { endOfReply } from '../end-of-reply.js';
import { errorText, isRequest, protocolError, type RpcMessage, RpcProcess } from '../rpc.js';
import { asTyped, slashCommandOf } from '../slash-command.js';
import { TurnLog } from '../turn-log.js';

/**
 * The Agent Client Protocol carries prompts and permissions in one form for all agents, but not a tool call's details.
 * A listener takes that from the agent's own events, for one turn.
 */
export interface TurnListener {
  /** Gets every message of the turn, the response that ends it included. Says whether it knew the message. */
  handle(message: RpcMessage): boolean;
  /** Whether this call's arguments are still on their way, so that its request for permission has to wait. */
  awaits?(callId: string): boolean;
  /** Subagents' sessions that sent no events. Each is replayed after the turn, and may add others as it is. */
  readonly unheard?: readonly Subagent[];
  /** Called when the turn has ended. */
  end?(): void;
  /** Why a turn that the agent calls finished is not. */
  failure?(): string | undefined;
}

export interface Subagent {
  sessionId: string;
  handle(message: RpcMessage): void;
}

export interface AcpAgent {
  title: string;
  /** The names of its own skills. */
  bundled: readonly string[];
  capabilities?: object;
  /** The effort, for an agent that takes it as an option of the session. */
  effort?: string;
  /** It starts a call while the model is still writing, so a stop has to wait for the reply's other calls. */
  callsEarly?: boolean;
  /** It knows a skill only by the name in its frontmatter. */
  byDeclaredName?: boolean;
  listen(turnLog: TurnLog, conversation: { id: string; prompt: string; isOpening: boolean }): TurnListener;
}

const permissionSchema = z.object({
  toolCall: z.object({ toolCallId: z.string() }),
  options: z.array(z.object({ optionId: z.string(), kind: z.string() })),
});
type Permission = z.infer<typeof permissionSchema> & { request: RpcMessage };

const UNFINISHED = new Map([
  ['refusal', 'the model refused to answer.'],
  ['max_tokens', 'the model ran out of tokens.'],
]);

const sessionSchema = z.object({ sessionId: z.string() });
const newCallSchema = z.object({ update: z.object({ sessionUpdate: z.literal('tool_call') }) });
const greetingSchema = z.object({
  protocolVersion: z.literal(1),
  agentCapabilities: z.object({ sessionCapabilities: z.object({ close: z.object({}).optional() }).optional() }),
});

/** The protocol's updates that carry no part of an answer. */
const NO_CONTENT = /^$|_update$|^(agent_thought|user_message)_chunk$/;

function outcomeOf(ruling: Ruling, { options }: Permission): object {
  const kind = { allow: 'allow_once', deny: 'reject_once', stop: undefined }[ruling];
  const optionId = options.find((option) => option.kind === kind)?.optionId;
  return optionId === undefined ? { outcome: 'cancelled' } : { outcome: 'selected', optionId };
}

/** One process that speaks the Agent Client Protocol. Each conversation is a new session in it. */
export class AcpSession implements Session {
  private readonly rpc: RpcProcess;
  private greeting: z.infer<typeof greetingSchema> | undefined;
  private sessionId: string | undefined;
  private isOpening = true;

  constructor(
    private readonly agent: AcpAgent,
    child: Child,
    private readonly setting: SessionSetting,
  ) {
    this.rpc = new RpcProcess(agent.title, child);
  }

  async send(turn: Turn): Promise<Reply> {
    const id = this.sessionId ?? (await this.begin(turn.signal));
    const turnLog = new TurnLog(this.setting, turn, this.agent.bundled);
    const listener = this.agent.listen(turnLog, { id, prompt: turn.prompt, isOpening: this.isOpening });
    this.isOpening = false;
    const { error, result, understood } = await this.prompt(id, turn, turnLog, listener);
    listener.end?.();
    if (error && !turnLog.stopped) throw new TrialError('model', `${this.agent.title} failed: ${errorText(error)}`);
    if (!understood) throw protocolError(this.agent.title, 'finished a turn with no event that we know.');
    const failure = UNFINISHED.get(String(valueAt(result, 'stopReason'))) ?? listener.failure?.();
    if (failure && !turnLog.stopped) throw new TrialError('model', `${this.agent.title} failed: ${failure}`);
    for (const subagent of listener.unheard ?? []) await this.replay(subagent, turn);
    return turnLog.reply(this.rpc.child.stderrTail());
  }

  async reset(signal: AbortSignal): Promise<void> {
    await this.begin(signal);
  }

  close(): Promise<void> {
    return this.rpc.child.stop();
  }

  private async begin(signal: AbortSignal): Promise<string> {
    const hello = { protocolVersion: 1, clientCapabilities: this.agent.capabilities ?? {} };
    this.greeting ??= await this.rpc.setUp('initialize', hello, greetingSchema, signal);
    if (this.sessionId && this.greeting.agentCapabilities.sessionCapabilities?.close) {
      await this.rpc.setUp('session/close', { sessionId: this.sessionId }, z.unknown(), signal);
    }
    const place = { cwd: this.setting.workspace, mcpServers: [] };
    const { sessionId } = await this.rpc.setUp('session/new', place, sessionSchema, signal);
    const option = { sessionId, configId: 'effort', value: this.agent.effort };
    if (option.value) await this.rpc.setUp('session/set_config_option', option, z.unknown(), signal);
    this.sessionId = sessionId;
    this.isOpening = true;
    return sessionId;
  }

  private async replay({ sessionId, handle }: Subagent, turn: Turn): Promise<void> {
    const isResponse = this.rpc.request('session/load', { sessionId, cwd: this.setting.workspace, mcpServers: [] });
    const { error } = await this.rpc.until(turn, (message) => {
      if (isRequest(message)) this.rpc.respond(message);
      else if (valueAt(message.params, 'sessionId') === sessionId) handle(message);
      return isResponse(message) ? message : undefined;
    });
    if (error)
      throw new TrialError('crash', `${this.agent.title} did not show a subagent's calls: ${errorText(error)}`);
  }

  private prompt(
    sessionId: string,
    turn: Turn,
    turnLog: TurnLog,
    listener: TurnListener,
  ): Promise<Pick<RpcMessage, 'error' | 'result'> & { understood: boolean }> {
    const text = asTyped(turn.prompt, this.setting, this.agent.byDeclaredName);
    const isResponse = this.rpc.request('session/prompt', { sessionId, prompt: [{ type: 'text', text }] });
    let waiting: Permission[] = [];
    let understood = false;
    let unknown = false;
    let stop: 'none' | 'held' | 'due' | 'sent' | 'over' = 'none';
    const respond = (again: boolean): void => {
      if (stop === 'due' || (stop === 'sent' && again)) {
        this.rpc.notify('session/cancel', { sessionId });
        stop = 'sent';
      }
      if (stop !== 'held') waiting = waiting.filter((permission) => !this.permit(permission, turnLog, listener));
    };
    const release = (): void => {
      if (stop !== 'held') return;
      stop = 'due';
      respond(false);
    };
    const hold = (): 'held' | 'due' => {
      if (!this.agent.callsEarly || slashCommandOf(text)) return 'due';
      void endOfReply(this.setting).then(release);
      return 'held';
    };
    const ended = this.rpc.until(turn, (message) => {
      // An earlier conversation's last events may come late.
      const from = sessionSchema.safeParse(message.params).data?.sessionId ?? sessionId;
      if (from === sessionId && listener.handle(message)) understood = true;
      else unknown ||= !NO_CONTENT.test(String(valueAt(message.params, 'update.sessionUpdate') ?? ''));
      // A model that says nothing gives the agent nothing to tell us.
      const wasSilent = !unknown && valueAt(message.result, 'stopReason') !== undefined;
      if (isResponse(message)) return { ...message, understood: understood || wasSilent };
      if (turnLog.stopped && stop === 'none') stop = hold();
      if (isRequest(message)) {
        const { data } = permissionSchema.safeParse(message.params);
        if (data) waiting.push({ ...data, request: message });
        else this.rpc.respond(message);
      }
      // A cancellation is lost if it comes before the turn has properly begun. A new tool call shows that.
      respond(newCallSchema.safeParse(message.params).success);
      return undefined;
    });
    return ended.finally(() => {
      stop = 'over';
    });
  }

  /** Answers a request for permission. False if it has to wait for the call's arguments. */
  private permit(permission: Permission, turnLog: TurnLog, listener: TurnListener): boolean {
    const { toolCallId } = permission.toolCall;
    const ruling = turnLog.rulingOn(toolCallId);
    if (!ruling && listener.awaits?.(toolCallId)) return false;
    this.rpc.respond(permission.request, { outcome: outcomeOf(ruling ?? turnLog.unsupervised(), permission) });
    return true;
  }
}
