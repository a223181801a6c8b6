import * as z from 'zod';
import type { Usage } from '../../record/usage.js';
import type { ToolCall } from '../transcript.js';
import { HOOKS_STARTED } from './permission-hooks.js';
import { questionOf } from './question.js';

const input = z.record(z.string(), z.unknown());
const text = z.object({ type: z.literal('text'), text: z.string() });
const other = z.object({}).transform(() => ({ type: 'other' as const }));
const block = z.union([
  text,
  z.object({ type: z.literal('tool_use'), id: z.string(), name: z.string(), input }),
  z.object({
    type: z.literal('tool_result'),
    tool_use_id: z.string(),
    is_error: z.boolean().optional(),
    content: z.union([z.string(), z.array(z.union([text, other]))]).default(''),
  }),
  other,
]);
const message = z.object({ model: z.string().optional(), content: z.array(block).catch([]) });
const count = z.number().catch(0);

const init = z.object({
  type: z.literal('system'),
  subtype: z.literal('init'),
  model: z.string(),
  skills: z.array(z.string()).default([]),
  mcp_servers: z.array(z.object({ name: z.string(), status: z.string() })).catch([]),
  plugin_errors: z
    .array(z.object({ plugin: z.string().optional(), path: z.string().optional(), message: z.string() }))
    .default([]),
});
const request = z.object({
  tool_name: z.string().default(''),
  tool_use_id: z.string().default(''),
  input: input.default({}),
  agent_id: z.string().nullish(),
});
/** A call of our own hook has the same facts as a request for permission, one level down. */
const hookCall = z
  .object({ subtype: z.literal('hook_callback'), input: request.extend({ tool_input: input.default({}) }) })
  .transform(({ input: { tool_input, ...call } }) => ({ ...call, input: tool_input, byHook: true }));
const hooksStarted = z
  .object({ callback_id: z.literal(HOOKS_STARTED), tool_use_id: z.string().catch('') })
  .transform(({ tool_use_id }) => ({ hooksStartedFor: tool_use_id }));
const ofHook = { hook_event: z.string(), hook_id: z.string().catch('') };

const eventSchema = z.discriminatedUnion('type', [
  z.discriminatedUnion('subtype', [
    init,
    z.object({ type: z.literal('system'), subtype: z.literal('hook_started'), ...ofHook }),
    z.object({
      type: z.literal('system'),
      subtype: z.literal('hook_response'),
      ...ofHook,
      outcome: z.string(),
      exit_code: z.number().nullish(),
      stderr: z.string().catch(''),
      output: z.string().catch(''),
    }),
    z.object({
      type: z.literal('system'),
      subtype: z.literal(['task_started', 'task_notification']),
      task_id: z.string().catch(''),
      task_type: z.string().optional(),
    }),
  ]),
  z.object({
    type: z.literal(['assistant', 'user']),
    message,
    parent_tool_use_id: z.string().nullish(),
    tool_use_meta: z.array(z.object({ id: z.string(), tool_name: z.string().optional() })).catch([]),
  }),
  z.object({
    type: z.literal('stream_event'),
    event: z.object({ type: z.literal(['message_start', 'message_stop']) }),
  }),
  z.object({
    type: z.literal('control_request'),
    request_id: z.string(),
    request: z.union([hooksStarted, hookCall, request]),
  }),
  z.object({
    type: z.literal('control_response'),
    response: z.object({ request_id: z.string(), response: input.nullish() }).optional(),
  }),
  z.object({
    type: z.literal('result'),
    subtype: z.string(),
    is_error: z.boolean(),
    result: z.string().optional(),
    errors: z.array(z.string()).optional(),
    api_error_status: z.number().nullish(),
    num_turns: count,
    total_cost_usd: count,
    usage: z.object({
      input_tokens: count,
      output_tokens: count,
      cache_read_input_tokens: count,
      cache_creation_input_tokens: count,
    }),
  }),
]);

export type ClaudeEvent = z.infer<typeof eventSchema>;
export type ContentBlock = z.infer<typeof block>;
export type InitEvent = z.infer<typeof init>;
export type ResultEvent = Extract<ClaudeEvent, { type: 'result' }>;

export function readEvent(json: unknown): ClaudeEvent | undefined {
  return eventSchema.safeParse(json).data;
}

export function usageOf({ usage, num_turns }: ResultEvent, costUsd: number): Usage {
  return {
    requests: num_turns,
    input: usage.input_tokens,
    output: usage.output_tokens,
    cacheRead: usage.cache_read_input_tokens,
    cacheWrite: usage.cache_creation_input_tokens,
    costUsd,
  };
}

const TOOL_NAMES = new Map(
  Object.entries({
    Bash: 'shell',
    PowerShell: 'shell',
    Read: 'read',
    Write: 'write',
    Edit: 'edit',
    NotebookEdit: 'edit',
    Glob: 'search',
    Grep: 'search',
    WebFetch: 'fetch',
    WebSearch: 'web-search',
    Agent: 'agent',
    Task: 'agent',
    Skill: 'skill',
    AskUserQuestion: 'ask',
  }),
);

export function toolCall(nativeName: string, given: Record<string, unknown>): ToolCall {
  const name = TOOL_NAMES.get(nativeName) ?? nativeName;
  const skill = typeof given.skill === 'string' ? given.skill.replace(/^\//, '') : undefined;
  if (name === 'skill') return { name, nativeName, input: { ...given, name: skill } };
  if (name === 'ask') return { name, nativeName, input: { ...given, question: questionOf(given) } };
  const path = given.file_path ?? given.notebook_path;
  return { name, nativeName, input: path === undefined ? given : { ...given, path } };
}
