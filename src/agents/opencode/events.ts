import * as z from 'zod';
import { serverTable } from '../acp/server-table.js';
import type { AcpAgent, Subagent, TurnListener } from '../acp/session.js';
import type { SessionSetting } from '../agent.js';
import type { RpcMessage } from '../rpc.js';
import { slashCommandOf } from '../slash-command.js';
import { normalise, type ToolTable } from '../tool-table.js';
import type { TurnLog } from '../turn-log.js';
import { BUNDLED_SKILLS, TITLE } from './command.js';

const TOOLS: ToolTable = {
  bash: ['shell'],
  read: ['read', { path: 'filePath' }],
  write: ['write', { path: 'filePath' }],
  edit: ['edit', { path: 'filePath' }],
  glob: ['search'],
  grep: ['search'],
  webfetch: ['fetch'],
  websearch: ['web-search'],
  task: ['agent'],
  skill: ['skill'],
};

function spellServerTool(server: string, tool: string): string {
  return `${server}_${tool}`.replace(/[^\w-]/g, '_');
}

const toolCallId = z.string();
const updateSchema = z.discriminatedUnion('sessionUpdate', [
  z.object({ sessionUpdate: z.literal('agent_message_chunk'), content: z.object({ text: z.string() }) }),
  z.object({ sessionUpdate: z.literal('usage_update') }),
  z.object({
    sessionUpdate: z.literal('tool_call'),
    toolCallId,
    title: z.string(),
    kind: z.string().optional(),
    rawInput: z.record(z.string(), z.unknown()).catch({}),
  }),
  z.object({
    sessionUpdate: z.literal('tool_call_update'),
    toolCallId,
    status: z.string(),
    rawInput: z.unknown().optional(),
    rawOutput: z
      .object({
        output: z.string().optional(),
        error: z.string().optional(),
        metadata: z.looseObject({ exit: z.number().nullish() }).optional(),
      })
      .optional(),
  }),
]);
const notificationSchema = z.object({ update: updateSchema });
type ToolCallUpdate = Extract<z.infer<typeof updateSchema>, { sessionUpdate: 'tool_call_update' }>;
type Announcement = Extract<z.infer<typeof updateSchema>, { sessionUpdate: 'tool_call' }>;

/** A replay gives a finished call of a built-in tool the title of its result, in place of the tool's name. */
function replayedName({ kind, title, rawInput }: Announcement, { rawOutput }: ToolCallUpdate): string {
  const metadata = rawOutput?.metadata ?? {};
  switch (kind) {
    case 'execute':
      return 'bash';
    case 'read':
      return 'read';
    case 'fetch':
      return 'webfetch';
    case 'think':
      return 'task';
    case 'edit':
      if ('patchText' in rawInput) return 'apply_patch';
      return 'content' in rawInput ? 'write' : 'edit';
    case 'search':
      if ('matches' in metadata) return 'grep';
      return 'count' in metadata ? 'glob' : title;
    default:
      return title.startsWith('Loaded skill: ') ? 'skill' : title;
  }
}

/** OpenCode announces a call by its tool's name, and sends its arguments with the first report of progress. */
class OpencodeListener implements TurnListener {
  readonly unheard: Subagent[] = [];
  private readonly names = new Map<string, string>();

  constructor(
    private readonly setting: SessionSetting,
    private readonly tools: ToolTable,
    private readonly turnLog: TurnLog,
    private readonly prompt: string,
    /** The subagents' calls that are logged. A subagent can be taken up again, and is then replayed from its start. */
    private readonly replayed: Set<string>,
  ) {}

  handle({ params }: RpcMessage): boolean {
    const update = notificationSchema.safeParse(params).data?.update;
    if (!update) return false;
    // Each skill is also a command, which loads it with no event.
    const command = slashCommandOf(this.prompt);
    if (command && this.setting.skills.includes(this.turnLog.installedAs(command)))
      this.turnLog.calledByUser(`/${command}`, command);
    if (update.sessionUpdate === 'agent_message_chunk') this.turnLog.sayMore(update.content.text);
    else if (update.sessionUpdate === 'tool_call') this.names.set(update.toolCallId, this.toolOf(update.title));
    else if (update.sessionUpdate === 'tool_call_update') this.progress(update);
    return true;
  }

  awaits(callId: string): boolean {
    return this.names.has(callId);
  }

  /** OpenCode announces the name as the model wrote it, and then runs `bash` for `Bash`. */
  private toolOf(written: string): string {
    return [written, written.toLowerCase()].find((name) => Object.hasOwn(this.tools, name)) ?? written;
  }

  private progress(update: ToolCallUpdate): void {
    const { toolCallId: id, rawInput } = update;
    const name = this.names.get(id);
    if (name === undefined) return;
    this.turnLog.rule(id, normalise(this.tools, name, rawInput, this.setting.workspace));
    this.finish(id, name, update);
  }

  private finish(id: string, name: string, { status, rawOutput = {} }: ToolCallUpdate): void {
    if (status !== 'completed' && status !== 'failed') return;
    const failed = status === 'failed' || Boolean(rawOutput.metadata?.exit);
    this.turnLog.finish(id, rawOutput.output ?? rawOutput.error ?? '', failed);
    const sessionId = rawOutput.metadata?.sessionId;
    if (name === 'task' && typeof sessionId === 'string') this.unheard.push(this.subagent(id, sessionId));
  }

  private subagent(parent: string, sessionId: string): Subagent {
    let announced: Announcement | undefined;
    let count = 0;
    const handle = ({ params }: RpcMessage): void => {
      const update = notificationSchema.safeParse(params).data?.update;
      if (update?.sessionUpdate === 'tool_call') announced = update;
      if (update?.sessionUpdate !== 'tool_call_update' || update.toolCallId !== announced?.toolCallId) return;
      const id = `${sessionId} ${count++}`;
      if (this.replayed.has(id)) return;
      this.replayed.add(id);
      const name = replayedName(announced, update);
      this.turnLog.insert(parent, id, normalise(this.tools, name, announced.rawInput, this.setting.workspace));
      this.finish(id, name, update);
    };
    return { sessionId, handle };
  }
}

export async function opencodeEvents(setting: SessionSetting): Promise<AcpAgent> {
  const tools = { ...(await serverTable(TITLE, setting, spellServerTool)), ...TOOLS };
  const replayed = new Set<string>();
  return {
    title: TITLE,
    bundled: BUNDLED_SKILLS,
    effort: setting.effort,
    callsEarly: true,
    byDeclaredName: true,
    listen: (turnLog, { prompt }) => new OpencodeListener(setting, tools, turnLog, prompt, replayed),
  };
}
