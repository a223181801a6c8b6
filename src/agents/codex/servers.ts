import type { SessionSetting } from '../agent.js';
import { serverCall } from '../server-tools.js';
import type { ToolCall } from '../transcript.js';
import type { ServerItem } from './events.js';

/** Codex's own tools, which it reports as a server's. */
const RESOURCE_TOOLS = new Set(['list_mcp_resources', 'list_mcp_resource_templates', 'read_mcp_resource']);

/** Codex does not start with a server whose name has other signs. */
const accepted = (name: string): string => name.replace(/[^\w.-]/g, '_');

/** Codex waits for a `required` server before its first request. `prompt` has it ask even for a read-only tool. */
export function serversConfig({ mode, servers = [] }: SessionSetting): object {
  const approval = mode === 'behavior' ? 'approve' : 'prompt';
  const entries = servers.flatMap(({ name, url }) =>
    Object.entries({ url, required: true, default_tools_approval_mode: approval }).map(([key, value]) => [
      `mcp_servers.${JSON.stringify(accepted(name))}.${key}`,
      value,
    ]),
  );
  return Object.fromEntries(entries);
}

export function callOfServer({ server, tool, arguments: input }: ServerItem, { servers }: SessionSetting): ToolCall {
  const declared = servers?.find(({ name }) => accepted(name) === server)?.name ?? server;
  const call = serverCall(declared, tool, `mcp__${server}__${tool}`.replace(/\W/g, '_'), input);
  return RESOURCE_TOOLS.has(tool) ? { ...call, name: tool, nativeName: tool } : call;
}

export function outputOfServer({ result, error }: ServerItem): string {
  return error?.message ?? result?.content.join('\n') ?? '';
}
