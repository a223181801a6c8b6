import { messageOf } from '../../basics/problem.js';
import type { SessionServer, SessionSetting } from '../agent.js';
import { notConnected, serverToolName } from '../server-tools.js';
import type { ToolTable } from '../tool-table.js';

async function toolsOf({ url }: SessionServer): Promise<string[]> {
  const [{ Client }, { StreamableHTTPClientTransport }] = await Promise.all([
    import('@modelcontextprotocol/sdk/client/index.js'),
    import('@modelcontextprotocol/sdk/client/streamableHttp.js'),
  ]);
  const client = new Client({ name: 'skill-evals', version: '1' });
  try {
    await client.connect(new StreamableHTTPClientTransport(new URL(url)));
    if (!client.getServerCapabilities()?.tools) return [];
    const names: string[] = [];
    let cursor: string | undefined;
    do {
      const page = await client.listTools({ cursor });
      names.push(...page.tools.map(({ name }) => name));
      cursor = page.nextCursor;
    } while (cursor);
    return names;
  } finally {
    await client.close();
  }
}

/**
 * These agents join a server's name to a tool's in ways that cannot be undone, so the servers are asked for their
 * tools. `spell` gives the agent's name for one. Throws `TrialError` if a server does not answer.
 */
export async function serverTable(
  agent: string,
  { servers = [] }: SessionSetting,
  spell: (server: string, tool: string) => string,
): Promise<ToolTable> {
  const rows = servers.map(async (server) => {
    const tools = await toolsOf(server).catch((error: unknown) => {
      throw notConnected(agent, server.name, messageOf(error));
    });
    const listed = tools.map((tool) => [spell(server.name, tool), [serverToolName(server.name, tool)]]);
    // A server may add tools during the trial.
    return [...listed, [`${spell(server.name, '')}*`, [serverToolName(server.name, '')]]];
  });
  return Object.fromEntries((await Promise.all(rows)).flat());
}
