import type { SessionServer } from '../agent.js';
import { notConnected, serverCall } from '../server-tools.js';
import type { ToolCall } from '../transcript.js';

/** Under this name a plugin's server has the same tools and instructions as when Claude Code starts it. */
const keyOf = ({ name, plugin }: SessionServer): string => (plugin ? `plugin:${plugin}:${name}` : name);
const prefixOf = (server: SessionServer): string => `mcp__${keyOf(server).replace(/[^\w-]/g, '_')}__`;

/** For `--mcp-config`, whose servers Claude Code waits for before its first request. */
export function serversConfig(servers: SessionServer[]): object {
  const entryOf = ({ url, alwaysLoad, timeout }: SessionServer): object => ({ type: 'http', url, alwaysLoad, timeout });
  return { mcpServers: Object.fromEntries(servers.map((each) => [keyOf(each), entryOf(each)])) };
}

export function checkConnected(servers: SessionServer[], states: { name: string; status: string }[]): void {
  for (const server of servers) {
    const status = states.find(({ name }) => name === keyOf(server))?.status ?? 'unknown';
    if (status !== 'connected') throw notConnected('Claude Code', server.name, `its status is "${status}".`);
  }
}

/** `tool` is the server's own name for the tool, of which `nativeName` has lost any punctuation. */
export function callOfServer(
  servers: SessionServer[],
  nativeName: string,
  input: unknown,
  tool?: string,
): ToolCall | undefined {
  const rest = (server: SessionServer): string => nativeName.slice(prefixOf(server).length);
  const candidates = servers.filter((each) => nativeName.startsWith(prefixOf(each)));
  const server = candidates.find((each) => rest(each).length === tool?.length) ?? candidates[0];
  return server && serverCall(server.name, tool ?? rest(server), nativeName, input);
}
