import * as z from 'zod';
import { blockText } from '../server-tools.js';

const id = z.string();
const status = z.string();
const count = z.number().catch(0);

const commandItem = z.object({
  type: z.literal('commandExecution'),
  id,
  status,
  command: z.string(),
  cwd: z.string(),
  commandActions: z.array(z.object({ type: z.string(), path: z.string().nullish(), query: z.string().nullish() })),
  aggregatedOutput: z.string().nullish(),
});

const text = z.array(z.object({ text: z.string().default('') })).transform((parts) => parts.map((part) => part.text));

const resultPart = blockText.transform((part) => part ?? '');

const serverItem = z.object({
  type: z.literal('mcpToolCall'),
  id,
  status,
  server: z.string(),
  tool: z.string(),
  arguments: z.unknown().optional(),
  result: z.object({ content: z.array(resultPart), structuredContent: z.unknown().optional() }).nullish(),
  error: z.object({ message: z.string() }).nullish(),
});

const item = z.discriminatedUnion('type', [
  commandItem,
  serverItem,
  z.object({ type: z.literal('userMessage') }),
  z.object({ type: z.literal('agentMessage'), text: z.string() }),
  z.object({
    type: z.literal('fileChange'),
    id,
    status,
    changes: z.array(z.object({ path: z.string(), kind: z.object({ type: z.string() }), diff: z.string() })),
  }),
  z.object({ type: z.literal('webSearch'), id, query: z.string() }),
  z.object({ type: z.literal('imageView'), id, path: z.string() }),
]);

/** The conversation as the model has it. Only this shows a skill that the prompt named, and the tools with no item. */
const rawItem = z.discriminatedUnion('type', [
  z.object({ type: z.literal('message'), role: z.literal('user'), content: text }),
  z.object({
    type: z.literal('function_call'),
    call_id: id,
    namespace: z.string().nullish(),
    name: z.string(),
    arguments: z.string(),
  }),
  z.object({ type: z.literal('custom_tool_call'), input: z.string() }),
  z.object({ type: z.literal('function_call_output'), call_id: id, output: z.string() }),
]);

function on<const Method extends string, Shape extends z.ZodRawShape>(methods: Method[], shape: Shape) {
  return z.object({ method: z.literal(methods), params: z.object({ threadId: id, ...shape }) });
}

const turn = z.object({ id, status, error: z.object({ message: z.string() }).nullish() });
const usage = z.object({
  inputTokens: count,
  cachedInputTokens: count,
  cacheWriteInputTokens: count,
  outputTokens: count,
});

export const eventSchema = z.discriminatedUnion('method', [
  on(['item/started', 'item/completed'], { item }),
  on(['rawResponseItem/completed'], { item: rawItem }),
  on(['rawResponse/completed'], { usage }),
  on(['turn/started', 'turn/completed'], { turn }),
  on(['item/commandExecution/requestApproval', 'item/fileChange/requestApproval'], { itemId: id }),
  on(['mcpServer/elicitation/request'], {
    serverName: z.string(),
    _meta: z.object({
      codex_approval_kind: z.literal('mcp_tool_call'),
      tool_name: z.string(),
      tool_params: z.unknown().optional(),
    }),
  }),
]);

export type CodexEvent = z.infer<typeof eventSchema>;
export type CommandItem = z.infer<typeof commandItem>;
export type ServerItem = z.infer<typeof serverItem>;
export type CodexItem = z.infer<typeof item>;
export type RawItem = z.infer<typeof rawItem>;
export type CodexTurn = z.infer<typeof turn>;
