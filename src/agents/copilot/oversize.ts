import * as z from 'zod';
import { slashCommandOf } from '../slash-command.js';
import { rowOf, type ToolTable } from '../tool-table.js';

/** The protocol's updates do not name the tool, but each of these arguments identifies one. */
const TOOLS_BY_ARGUMENT = { file_text: 'create', old_str: 'edit', command: 'bash', agent_type: 'task' };

const omittedSchema = z.object({ type: z.string(), agentId: z.string().nullish(), dataOmitted: z.string() });
const updateSchema = z.object({
  update: z.object({
    sessionUpdate: z.string(),
    toolCallId: z.string().optional(),
    title: z.string().optional(),
    status: z.string().optional(),
    rawInput: z.unknown().optional(),
    rawOutput: z.object({ content: z.string().optional(), message: z.string().optional() }).optional(),
    content: z.object({ text: z.string() }).optional().catch(undefined),
  }),
});
type Update = z.infer<typeof updateSchema>['update'];

function toolOf({ rawInput, title }: Update, tools: ToolTable): string | undefined {
  // A server's tool has its name as its title, and may have any arguments.
  if (rowOf(tools, title ?? '')[0].startsWith('mcp__')) return title;
  const keys = Object.keys(typeof rawInput === 'object' ? { ...rawInput } : {});
  return Object.entries(TOOLS_BY_ARGUMENT).find(([key]) => keys.includes(key))?.[1] ?? title;
}

/** Copilot CLI leaves out the data of an event over 32 KB. This rebuilds it from the protocol's updates around it. */
export class OversizeEvents {
  /** What the model has streamed of its current reply. */
  private text = '';
  private readonly missing = new Set<string>();

  constructor(
    private readonly prompt: string,
    private readonly tools: ToolTable,
  ) {}

  /** Gives the event that a message stands for, which is most often the message itself. */
  restore(params: unknown): unknown {
    const update = updateSchema.safeParse(params).data?.update;
    if (update) return this.fromUpdate(update);
    const { data: omitted } = omittedSchema.safeParse(params);
    if (!omitted) return params;
    if (omitted.type === 'assistant.message') return { ...omitted, data: { content: this.text } };
    if (omitted.type === 'skill.invoked') {
      return { ...omitted, data: { name: slashCommandOf(this.prompt), trigger: 'user-invoked' } };
    }
    this.missing.add(omitted.type);
    return undefined;
  }

  private fromUpdate(update: Update): object | undefined {
    const { sessionUpdate, toolCallId, status, rawInput, rawOutput } = update;
    // One of these comes before each request to the model.
    if (sessionUpdate === 'usage_update') this.text = '';
    if (sessionUpdate === 'agent_message_chunk') this.text += update.content?.text ?? '';
    if (sessionUpdate === 'tool_call' && this.missing.delete('tool.execution_start')) {
      return {
        type: 'tool.execution_start',
        data: { toolCallId, toolName: toolOf(update, this.tools), arguments: rawInput },
      };
    }
    if ((status !== 'completed' && status !== 'failed') || !this.missing.delete('tool.execution_complete')) return;
    const result = { content: rawOutput?.content ?? rawOutput?.message ?? '' };
    return { type: 'tool.execution_complete', data: { toolCallId, success: status === 'completed', result } };
  }
}
