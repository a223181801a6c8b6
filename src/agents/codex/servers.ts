import { parseJson } from '../../basics/json.js';
import type { SessionSetting } from '../agent.js';
import { callLimitOf, notConnected, serverCall } from '../server-tools.js';
import type { ToolCall } from '../transcript.js';
import type { ServerItem } from './events.js';

/** Codex's own tools, which it reports as a server's. */
const RESOURCE_TOOLS = new Set(['list_mcp_resources', 'list_mcp_resource_templates', 'read_mcp_resource']);

/** Codex does not start with a server whose name has other signs. */
const accepted = (name: string): string => name.replace(/[^\w.-]/g, '_');

/** Codex waits for a `required` server before its first request. `prompt` has it ask even for a read-only tool. */
export function serversConfig({ mode, servers = [] }: SessionSetting): object {
  const approval = mode === 'behavior' ? 'approve' : 'prompt';
  const entries = servers.flatMap((server) => {
    const limit = callLimitOf(server);
    const entry = {
      url: server.url,
      required: true,
      default_tools_approval_mode: approval,
      ...(limit && { tool_timeout_sec: limit / 1000 }),
    };
    return Object.entries(entry).map(([key, value]) => [
      `mcp_servers.${JSON.stringify(accepted(server.name))}.${key}`,
      value,
    ]);
  });
  return Object.fromEntries(entries);
}

/** Codex refuses to start a thread if it cannot use a `required` server. Cases without that server can still run. */
export function serverFailure(refusal: string): Error | undefined {
  const [, server, why] = /required MCP servers failed to initialize: ([\w.-]+): (.+)/s.exec(refusal) ?? [];
  return server && why ? notConnected('Codex', server, why) : undefined;
}

export function callOfServer({ server, tool, arguments: input }: ServerItem, { servers }: SessionSetting): ToolCall {
  const declared = servers?.find(({ name }) => accepted(name) === server)?.name ?? server;
  const call = serverCall(declared, tool, `mcp__${server}__${tool}`.replace(/\W/g, '_'), input);
  return RESOURCE_TOOLS.has(tool) ? { ...call, name: tool, nativeName: tool } : call;
}

export function outputOfServer({ result, error }: ServerItem): string {
  const structured = result?.structuredContent ? JSON.stringify(result.structuredContent) : '';
  const texts = result?.content ?? [];
  // A server often repeats its structured answer as text.
  const isRepeated = texts.some((text) => JSON.stringify(parseJson(text)) === structured);
  return error?.message ?? [...texts, ...(structured && !isRepeated ? [structured] : [])].join('\n');
}
