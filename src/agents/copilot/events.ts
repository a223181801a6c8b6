import * as z from 'zod';
import { serverTable } from '../acp/server-table.js';
import type { AcpAgent, TurnListener } from '../acp/session.js';
import type { SessionSetting } from '../agent.js';
import type { RpcMessage } from '../rpc.js';
import { serverToolName } from '../server-tools.js';
import { normalise, type ToolTable } from '../tool-table.js';
import type { TurnLog } from '../turn-log.js';
import { BUNDLED_SKILLS, TITLE } from './command.js';
import { postRuling } from './hook.js';
import { OversizeEvents } from './oversize.js';
import { checkServers, pluginFaults } from './plugins.js';

const TOOLS: ToolTable = {
  bash: ['shell'],
  powershell: ['shell'],
  view: ['read'],
  create: ['write', { content: 'file_text' }],
  edit: ['edit'],
  glob: ['search', { path: 'paths' }],
  grep: ['search', { path: 'paths' }],
  rg: ['search', { path: 'paths' }],
  web_fetch: ['fetch'],
  web_search: ['web-search'],
  task: ['agent'],
  skill: ['skill', { name: 'skill' }],
};

const STILL_RUNNING = /<command [a-z ]*with shellId: ([^>\n]+?)(?: is still running [^>]*)?>$/;

function spellServerTool(server: string, tool: string): string {
  return `${server}-${tool}`.replace(/[^\w-]/g, '-').slice(0, 64);
}

const count = z.number().catch(0);
const toolCallId = z.string();

function on<const Type extends string, Shape extends z.ZodRawShape>(type: Type, shape: Shape) {
  return z.object({ type: z.literal(type), agentId: z.string().nullish(), data: z.object(shape) });
}

/** Copilot CLI's own events, which it sends beside the protocol's to a client that asks for them. */
const eventSchema = z.discriminatedUnion('type', [
  on('assistant.message', {
    content: z.string(),
    parentToolCallId: z.string().nullish(),
    toolRequests: z.array(z.object({ toolCallId, name: z.string(), arguments: z.unknown().optional() })).catch([]),
  }),
  on('assistant.usage', {
    model: z.string(),
    inputTokens: count,
    outputTokens: count,
    cacheReadTokens: count,
    cacheWriteTokens: count,
  }),
  on('tool.execution_start', {
    toolCallId,
    toolName: z.string(),
    arguments: z.unknown().optional(),
    mcpServerName: z.string().nullish(),
    mcpToolName: z.string().nullish(),
  }),
  on('tool.execution_complete', {
    toolCallId,
    success: z.boolean(),
    result: z.object({ content: z.string() }).optional(),
    error: z.object({ message: z.string() }).optional(),
  }),
  on('skill.invoked', { name: z.string(), trigger: z.string().optional() }),
  on('assistant.turn_start', {}),
  on('abort', {}),
  on('session.mcp_servers_loaded', {
    servers: z.array(z.object({ name: z.string(), status: z.string(), source: z.string().optional() })),
  }),
  on('session.error', { message: z.string() }),
]);
type CopilotEvent = z.infer<typeof eventSchema>;
type AssistantMessage = Extract<CopilotEvent, { type: 'assistant.message' }>['data'];
type Start = Extract<CopilotEvent, { type: 'tool.execution_start' }>['data'];

class CopilotListener implements TurnListener {
  private error: string | undefined;
  /** Calls whose hook is kept waiting, so that the model is asked nothing more before the turn is cancelled. */
  private readonly held: Start[] = [];
  /** A call can still start after that, and the turn does not end while its hook waits. */
  private isCancelled = false;
  private readonly oversize: OversizeEvents;
  /** The latest reply's calls. A stop keeps Copilot CLI from starting all of them. */
  private requested: AssistantMessage['toolRequests'] = [];
  /** Ruled on only once the turn has begun: a cancellation before that is lost, and so is every later one. */
  private readonly calledByUser: string[] = [];

  constructor(
    private readonly setting: SessionSetting,
    private readonly tools: ToolTable,
    private readonly turnLog: TurnLog,
    private readonly sessionId: string,
    prompt: string,
    private readonly isOpening: boolean,
  ) {
    this.oversize = new OversizeEvents(prompt, tools);
  }

  handle({ params }: RpcMessage): boolean {
    const { data: event } = eventSchema.safeParse(this.oversize.restore(params));
    if (event) this.note(event);
    return event !== undefined && event.type !== 'session.mcp_servers_loaded';
  }

  end(): void {
    if (this.isOpening) this.turnLog.faults.push(...pluginFaults(this.setting));
    for (const { toolCallId, name, arguments: input } of this.turnLog.stopped ? this.requested : []) {
      this.turnLog.rule(toolCallId, normalise(this.tools, name, input, this.setting.workspace));
    }
  }

  failure(): string | undefined {
    return this.error?.slice(0, 600);
  }

  private note({ type, data, agentId }: CopilotEvent): void {
    const { turnLog } = this;
    if (type === 'tool.execution_start') this.start(data, Boolean(agentId));
    else if (type === 'session.mcp_servers_loaded') checkServers(this.setting, data.servers);
    else if (type === 'abort') this.noteCancelled();
    else if (type === 'tool.execution_complete') {
      const output = data.result?.content ?? data.error?.message ?? '';
      turnLog.finish(data.toolCallId, output, !data.success || /completed with exit code [1-9]\d*>$/.test(output));
      const shellId = STILL_RUNNING.exec(output)?.[1];
      if (shellId) turnLog.leftRunning(data.toolCallId, shellId);
      if (data.success) turnLog.readLater(data.toolCallId, 'read_bash', 'shellId');
    } else if (type === 'assistant.usage') {
      turnLog.model ??= data.model;
      const cache = { cacheRead: data.cacheReadTokens, cacheWrite: data.cacheWriteTokens };
      turnLog.count({ input: data.inputTokens, output: data.outputTokens, ...cache });
    } else if (agentId) return;
    else if (type === 'session.error') this.error = data.message;
    else if (type === 'assistant.message' && !data.parentToolCallId) this.noteReply(data);
    else if (type === 'skill.invoked' && data.trigger === 'user-invoked') this.calledByUser.push(data.name);
    else if (type === 'assistant.turn_start') {
      for (const name of this.calledByUser.splice(0)) turnLog.calledByUser(`/${name}`, name);
    }
  }

  private noteCancelled(): void {
    this.isCancelled = true;
    for (const call of this.held.splice(0)) this.release(call, false);
  }

  private noteReply({ content, toolRequests }: AssistantMessage): void {
    this.turnLog.say(content);
    if (!this.turnLog.stopped) this.requested = toolRequests;
  }

  private start(call: Start, bySubagent: boolean): void {
    const { mode, workspace, servers } = this.setting;
    // Long names that begin alike are cut and numbered, so only the event can tell them apart.
    const server = servers?.find(({ name }) => name === call.mcpServerName);
    if (server && call.mcpToolName) this.tools[call.toolName] = [serverToolName(server.name, call.mcpToolName)];
    // A search may name several places, and each has to be ruled on.
    const { paths } = z.object({ paths: z.array(z.string()).min(1) }).safeParse(call.arguments).data ?? {};
    const places = TOOLS[call.toolName]?.[0] === 'search' ? paths : undefined;
    const inputs = places?.map((path) => ({ ...(call.arguments as object), paths: path })) ?? [call.arguments];
    const calls = inputs.flatMap((input) => normalise(this.tools, call.toolName, input, workspace));
    const ruling = this.turnLog.rule(call.toolCallId, calls, bySubagent);
    if (mode !== 'routing') return;
    if (ruling === 'stop' && !this.isCancelled) this.held.push(call);
    else this.release(call, ruling === 'allow');
  }

  private release({ toolName, arguments: toolArgs }: Start, allow: boolean): void {
    postRuling(this.setting.home, { sessionId: this.sessionId, toolName, toolArgs, allow });
  }
}

export async function copilotEvents(setting: SessionSetting): Promise<AcpAgent> {
  const tools = { ...(await serverTable(TITLE, setting, spellServerTool)), ...TOOLS };
  const events = eventSchema.options.map((option) => option.shape.type.value);
  return {
    title: TITLE,
    bundled: BUNDLED_SKILLS,
    byDeclaredName: true,
    capabilities: { _meta: { 'github.com/copilot': { events } } },
    listen: (turnLog, { id, prompt, isOpening }) => new CopilotListener(setting, tools, turnLog, id, prompt, isOpening),
  };
}
