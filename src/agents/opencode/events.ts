import * as z from 'zod';
import { serverTable } from '../acp/server-table.js';
import type { AcpAgent, TurnListener } from '../acp/session.js';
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
  z.object({ sessionUpdate: z.literal('tool_call'), toolCallId, title: z.string() }),
  z.object({
    sessionUpdate: z.literal('tool_call_update'),
    toolCallId,
    status: z.string(),
    rawInput: z.unknown().optional(),
    rawOutput: z
      .object({
        output: z.string().optional(),
        error: z.string().optional(),
        metadata: z.object({ exit: z.number().nullish() }).optional(),
      })
      .optional(),
  }),
]);
const notificationSchema = z.object({ update: updateSchema });
type ToolCallUpdate = Extract<z.infer<typeof updateSchema>, { sessionUpdate: 'tool_call_update' }>;

/** OpenCode announces a call by its tool's name, and sends its arguments with the first report of progress. */
class OpencodeListener implements TurnListener {
  private readonly names = new Map<string, string>();

  constructor(
    private readonly setting: SessionSetting,
    private readonly tools: ToolTable,
    private readonly turnLog: TurnLog,
    private readonly prompt: string,
  ) {}

  handle({ params }: RpcMessage): boolean {
    const update = notificationSchema.safeParse(params).data?.update;
    if (!update) return false;
    // Each skill is also a command, which loads it with no event.
    const command = slashCommandOf(this.prompt);
    if (command && this.setting.skills.includes(this.turnLog.installedAs(command)))
      this.turnLog.calledByUser(`/${command}`, command);
    if (update.sessionUpdate === 'agent_message_chunk') this.turnLog.sayMore(update.content.text);
    else if (update.sessionUpdate === 'tool_call') this.names.set(update.toolCallId, update.title);
    else if (update.sessionUpdate === 'tool_call_update') this.progress(update);
    return true;
  }

  awaits(callId: string): boolean {
    return this.names.has(callId);
  }

  private progress({ toolCallId: id, status, rawInput, rawOutput = {} }: ToolCallUpdate): void {
    const name = this.names.get(id);
    if (name === undefined) return;
    this.turnLog.rule(id, normalise(this.tools, name, rawInput, this.setting.workspace));
    if (status !== 'completed' && status !== 'failed') return;
    const failed = status === 'failed' || Boolean(rawOutput.metadata?.exit);
    this.turnLog.finish(id, rawOutput.output ?? rawOutput.error ?? '', failed);
  }
}

export async function opencodeEvents(setting: SessionSetting): Promise<AcpAgent> {
  const tools = { ...(await serverTable(TITLE, setting, spellServerTool)), ...TOOLS };
  return {
    title: TITLE,
    bundled: BUNDLED_SKILLS,
    effort: setting.effort,
    callsEarly: true,
    listen: (turnLog, { prompt }) => new OpencodeListener(setting, tools, turnLog, prompt),
  };
}
