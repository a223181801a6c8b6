import type { SessionServer } from '../agents/agent.js';
import type { McpServer } from '../skills/mcp-server.js';
import type { Case, SuiteServer } from '../suites/case.js';
import { type Check, singleChecks } from '../suites/check.js';
import type { MockServer } from '../suites/mocks/mocks.js';
import type { PluginServers } from './tools.js';

/** A server that a trial is meant to have. */
export type WantedServer = Omit<SessionServer, 'url'> &
  (
    | { mock: MockServer }
    /** `pluginFolder` is present where the declaration is the plugin's own. */
    | (SuiteServer & { pluginFolder?: string })
  );
export type RealServer = Extract<WantedServer, { declared: McpServer }>;

/** A server's name as it stands in the names of its tools. */
function plain(name: string): string {
  return name.replace(/[^\w-]/g, '_').toLowerCase();
}

/** Its own name and, for a plugin's, the one that Claude Code gives it. */
function namesOf({ name, plugin }: Pick<WantedServer, 'name' | 'plugin'>): string[] {
  return (plugin ? [name, `plugin_${plugin}_${name}`] : [name]).map(plain);
}

export function isNamed(server: Pick<WantedServer, 'name' | 'plugin'>, name: string): boolean {
  return namesOf(server).includes(plain(name));
}

function replaced(servers: WantedServer[], by: WantedServer[]): WantedServer[] {
  const inPlace = servers.map((server) => {
    const other = by.find((each) => isNamed(server, each.name));
    const { name, plugin, alwaysLoad } = server;
    return other ? { ...other, name, plugin, alwaysLoad: other.alwaysLoad ?? alwaysLoad } : server;
  });
  return [...inPlace, ...by.filter((other) => !servers.some((server) => isNamed(server, other.name)))];
}

function forAgent({ alwaysLoad, timeout }: McpServer): Pick<SessionServer, 'alwaysLoad' | 'timeout'> {
  return { alwaysLoad, timeout };
}

/** A case's own server replaces a plugin's of that name, and a mock replaces either. */
export function wantedServers(own: Pick<Case, 'mocks' | 'servers'>, plugins: PluginServers[]): WantedServer[] {
  const ofPlugins = plugins.flatMap(({ name: plugin, folder: pluginFolder, servers }) =>
    Object.entries(servers).map(([name, declared]) => ({
      name,
      plugin,
      declared,
      pluginFolder,
      ...forAgent(declared),
    })),
  );
  const real = Object.entries(own.servers ?? {}).map(([name, server]) => ({
    name,
    ...server,
    ...forAgent(server.declared),
  }));
  const mocked = Object.entries(own.mocks?.mcp ?? {}).map(([name, mock]) => ({ name, mock }));
  return replaced(replaced(ofPlugins, real), mocked);
}

function toolsOf(check: Check): string[] {
  if (check.kind === 'calls') return check.min > 0 && typeof check.call.name === 'string' ? [check.call.name] : [];
  return check.kind === 'tool' ? [check.name] : check.kind === 'tool-order' ? check.names : [];
}

/** The names of the tools whose calls a case checks. */
export function checkedTools({ checks, conversation }: Case): string[] {
  const calls =
    conversation?.kind === 'scripted'
      ? conversation.turns.flatMap(({ expect }) => expect.flatMap((each) => each.calls ?? []))
      : (conversation?.metrics.flatMap((metric) => (metric.kind === 'calls' ? metric.calls : [])) ?? []);
  return [...singleChecks(checks).flatMap(toolsOf), ...calls.flatMap(({ name }) => name ?? [])];
}

/** The servers that are `required` by name, or that one of `tools` belongs to, and that are not among `servers`. */
export function lackingServers(
  required: string[],
  tools: string[],
  servers: Pick<WantedServer, 'name' | 'plugin'>[],
): string[] {
  const names = servers.flatMap(namesOf);
  const ofTools = tools
    .filter((tool) => !names.some((name) => `${plain(tool)}__`.startsWith(`mcp__${name}__`)))
    .flatMap((tool) => /^mcp__([^*]+?)(?:__.|$)/i.exec(tool)?.[1] ?? []);
  return [...new Set([...required.filter((name) => !names.includes(plain(name))), ...ofTools])];
}
