// Agents differ in where they start a plugin's server, and in what they call the plugin's folder.
import { posix } from 'node:path';
import { mapStrings } from '../basics/json.js';
import type { McpServer } from './mcp-server.js';

// biome-ignore lint/suspicious/noTemplateCurlyInString: it is the text that users write.
const ROOT = '${CLAUDE_PLUGIN_ROOT}';
const OTHER_ROOTS = /\$\{(?:COPILOT_)?PLUGIN_ROOT(?::-[^}]*)?\}/g;
const COPILOT_MANIFESTS = ['plugin.json', '.github/plugin/plugin.json'];

/** Codex takes a relative `cwd` from the plugin's folder. */
function asOnCodex(server: McpServer): McpServer {
  if (!('command' in server) || server.cwd === undefined) return server;
  return posix.isAbsolute(server.cwd) || server.cwd.startsWith('$')
    ? server
    : { ...server, cwd: `${ROOT}/${server.cwd}` };
}

/** Copilot CLI starts a server in the plugin's folder, and has two more names for that. */
function asOnCopilot(written: McpServer): McpServer {
  const server = mapStrings(written, (text) => text.replace(OTHER_ROOTS, () => ROOT));
  if (!('command' in server)) return server;
  return { ...server, cwd: server.cwd ?? ROOT, env: { PLUGIN_ROOT: ROOT, COPILOT_PLUGIN_ROOT: ROOT, ...server.env } };
}

/**
 * A plugin's servers with all that their agent would take for granted spelled out. `loadsBy` are the manifests that the
 * trial's agent reads, if it loads this plugin. Otherwise the agent that the plugin's `manifests` are written for counts.
 */
export function spelledOut(
  servers: Record<string, McpServer>,
  manifests: string[],
  loadsBy?: string[],
): Record<string, McpServer> {
  const isCopilots = (loadsBy ?? manifests.slice(0, 1)).some((file) => COPILOT_MANIFESTS.includes(file));
  const isCodexs = !loadsBy && manifests.includes('.codex-plugin/plugin.json');
  const spell = isCopilots ? asOnCopilot : isCodexs ? asOnCodex : undefined;
  return spell ? Object.fromEntries(Object.entries(servers).map(([name, server]) => [name, spell(server)])) : servers;
}
