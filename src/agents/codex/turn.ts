import { isDeepStrictEqual } from 'node:util';
import { parseJson } from '../../basics/json.js';
import type { SessionSetting, Turn } from '../agent.js';
import { endOfReply } from '../end-of-reply.js';
import { isRequest, protocolError, type RpcMessage, type RpcProcess } from '../rpc.js';
import { normalise, type ToolTable } from '../tool-table.js';
import type { ToolCall } from '../transcript.js';
import { TurnLog } from '../turn-log.js';
import {
  type CodexEvent,
  type CodexItem,
  type CodexTurn,
  eventSchema,
  type RawItem,
  type ServerItem,
} from './events.js';
import { CodexQuestions } from './questions.js';
import { callsOfCommand, firingsIn } from './read-calls.js';
import { callOfServer, outputOfServer } from './servers.js';

const DECISIONS = { allow: 'accept', deny: 'decline', stop: 'cancel' };
const TOOLS: ToolTable = { spawn_agent: ['agent', { prompt: 'message' }] };
/** Calls that come again as items. `exec` runs JavaScript that can do nothing but call the other tools. */
const HAVE_ITEMS = new Set(['exec', 'wait', 'exec_command', 'shell', 'shell_command', 'apply_patch', 'view_image']);

type ServerApproval = Extract<CodexEvent, { method: 'mcpServer/elicitation/request' }>['params'];

function hasItem({ namespace, name }: Extract<RawItem, { type: 'function_call' }>): boolean {
  return HAVE_ITEMS.has(name) || (namespace ?? name).startsWith('mcp__');
}

function callsOf(item: Extract<CodexItem, { id: string }>, setting: SessionSetting): ToolCall[] {
  switch (item.type) {
    case 'commandExecution':
      return callsOfCommand(item, setting);
    case 'mcpToolCall':
      return [callOfServer(item, setting)];
    case 'fileChange':
      return item.changes.map(({ path, kind, diff }) =>
        kind.type === 'add'
          ? { name: 'write', nativeName: 'apply_patch', input: { path, content: diff } }
          : { name: 'edit', nativeName: 'apply_patch', input: { path, diff } },
      );
    case 'webSearch':
      return [{ name: 'web-search', nativeName: 'web_search', input: { query: item.query } }];
    case 'imageView':
      return [{ name: 'read', nativeName: 'view_image', input: { path: item.path } }];
  }
}

/** One turn of the app server's protocol: builds its steps, and answers its requests for approval. */
export class CodexTurnReader {
  readonly turnLog: TurnLog;
  /** Whether any item was in a form that we know. Every turn has one, the user's message. */
  understood = false;
  private readonly questions: CodexQuestions;
  private turnId: string | undefined;
  private interrupted = false;
  private readonly itemless = new Set<string>();
  /** Codex starts a call while the model is still writing, and ending the turn then would lose the reply's rest. */
  private writing = false;
  /** Each refuses a call, and so ends the turn. */
  private readonly held: (() => void)[] = [];
  /** The calls of servers' tools that have not asked for approval yet. */
  private readonly unapproved = new Set<ServerItem>();
  /** The skills that the latest reply reads. A stop keeps Codex from getting to all of them. */
  private firings: ToolCall[] = [];

  constructor(
    private readonly rpc: RpcProcess,
    private readonly threadId: string,
    private readonly setting: SessionSetting,
    turn: Turn,
  ) {
    this.turnLog = new TurnLog(setting, turn);
    this.questions = new CodexQuestions(this.turnLog, turn, (text) =>
      rpc.request('turn/steer', { threadId, expectedTurnId: this.turnId, input: [{ type: 'text', text }] }),
    );
  }

  /** Gives the turn once it is over. */
  take(message: RpcMessage): CodexTurn | undefined {
    this.questions.take(message);
    const { data: event } = eventSchema.safeParse(message);
    if (!event) {
      if (message.method === 'turn/completed')
        throw protocolError('Codex', 'ended a turn in a form that we do not know.');
      if (isRequest(message)) this.rpc.respond(message);
      return undefined;
    }
    const ours = event.params.threadId === this.threadId;
    if (event.method === 'turn/completed') return ours ? this.end(event.params.turn) : undefined;
    if ('itemId' in event.params) this.approve(message, event.params.itemId);
    else if (event.method === 'mcpServer/elicitation/request') this.approveForServer(message, event.params);
    else if (ours || this.setting.mode === 'behavior') this.note(event, ours);
    // A subagent starts without asking, so outside behavior it is ended as soon as it shows.
    else if (event.method === 'turn/started') this.interrupt(event.params.threadId, event.params.turn.id);
    if (this.writing) return undefined;
    this.release();
    // An approval is refused by its answer. Anything else that stops the trial needs an interruption.
    if (this.turnLog.stopped && event.method !== 'item/started') this.stop();
    return undefined;
  }

  private stop(): void {
    if (this.interrupted || !this.turnId) return;
    this.interrupted = true;
    this.interrupt(this.threadId, this.turnId);
  }

  private end(turn: CodexTurn): CodexTurn {
    this.held.length = 0;
    for (const call of this.turnLog.stopped ? this.firings : []) {
      if (!this.turnLog.hasSkill(String(call.input.name))) this.turnLog.rule(`skill ${call.input.name}`, [call]);
    }
    return turn;
  }

  private approve(request: RpcMessage, itemId: string): void {
    const ruling = this.turnLog.rulingOn(itemId) ?? this.turnLog.unsupervised();
    this.interrupted ||= ruling === 'stop';
    if (ruling === 'stop') this.hold(() => this.rpc.respond(request, { decision: DECISIONS.stop }));
    else this.rpc.respond(request, { decision: DECISIONS[ruling] });
  }

  /** This request names no item, and its refusal does not end the turn. */
  private approveForServer(request: RpcMessage, { serverName, _meta }: ServerApproval): void {
    const asked = [serverName, _meta.tool_name, _meta.tool_params ?? {}];
    const item = [...this.unapproved].find((each) =>
      isDeepStrictEqual([each.server, each.tool, each.arguments ?? {}], asked),
    );
    if (item) this.unapproved.delete(item);
    const ruling = this.turnLog.rulingOn(item?.id ?? '') ?? this.turnLog.unsupervised();
    const respond = (): void => this.rpc.respond(request, { action: DECISIONS[ruling], content: {} });
    if (ruling === 'stop') this.hold(() => this.stop(), respond);
    else respond();
  }

  private hold(...refusal: (() => void)[]): void {
    this.held.push(...refusal);
    // While it waits for an approval, Codex does not tell of a reply that broke off.
    if (this.writing) void endOfReply(this.setting).then(() => this.release());
  }

  private release(): void {
    for (const refuse of this.held.splice(0)) refuse();
  }

  private interrupt(threadId: string, turnId: string): void {
    this.rpc.request('turn/interrupt', { threadId, turnId });
  }

  private note({ method, params }: CodexEvent, ours: boolean): void {
    if (method === 'turn/started' && ours) this.turnId = params.turn.id;
    else if (method === 'rawResponseItem/completed' && ours) this.noteRaw(params.item);
    else if (method === 'item/started' || method === 'item/completed') {
      this.noteItem(params.item, method === 'item/completed', ours);
    } else if (method === 'rawResponse/completed') {
      if (ours) this.writing = false;
      const { inputTokens, outputTokens, cachedInputTokens, cacheWriteInputTokens } = params.usage;
      const cache = { cacheRead: cachedInputTokens, cacheWrite: cacheWriteInputTokens };
      this.turnLog.count({ input: inputTokens, output: outputTokens, ...cache });
    }
  }

  private noteItem(item: CodexItem, completed: boolean, ours: boolean): void {
    this.understood = true;
    if (item.type === 'agentMessage' && completed && ours) this.turnLog.say(item.text);
    // A search has its query only once it is complete.
    if (!('id' in item) || (item.type === 'webSearch' && !completed)) return;
    this.turnLog.rule(item.id, callsOf(item, this.setting), !ours);
    if (item.type === 'mcpToolCall' && !completed) this.unapproved.add(item);
    if (!completed) return;
    const printed = (item.type === 'commandExecution' && item.aggregatedOutput) || '';
    const output = item.type === 'mcpToolCall' ? outputOfServer(item) : printed;
    this.turnLog.finish(item.id, output, 'status' in item && item.status !== 'completed');
  }

  private noteRaw(item: RawItem): void {
    if (item.type === 'function_call' || item.type === 'custom_tool_call') {
      if (!this.writing) this.firings = [];
      this.writing = true;
      this.firings.push(...firingsIn('input' in item ? item.input : item.arguments, this.setting));
    }
    if (item.type === 'message') {
      const name = /^<skill>\s*<name>(.+?)<\/name>/.exec(item.content[0] ?? '')?.[1];
      if (name) this.turnLog.calledByUser(`$${name}`, name);
    } else if (item.type === 'function_call_output') {
      if (this.itemless.delete(item.call_id)) this.turnLog.finish(item.call_id, item.output, false);
    } else if (item.type === 'function_call' && !hasItem(item) && !this.questions.note(item)) {
      this.itemless.add(item.call_id);
      this.turnLog.rule(item.call_id, normalise(TOOLS, item.name, parseJson(item.arguments), this.setting.workspace));
    }
  }
}
