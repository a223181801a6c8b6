// An MCP server on loopback that speaks Streamable HTTP, and records the calls that reach it.
import { createServer } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js';
import { CallToolRequestSchema, ListToolsRequestSchema } from '@modelcontextprotocol/sdk/types.js';

export const FAILURE = 'The tracker is down.\nTry "C:\\bugs".';
export const INSTRUCTIONS = 'INSTRUCTIONS-OF-THE-SERVER';

/**
 * Every tool answers with the `state` that it is given, and fails if that is `broken`. Each part between `|` is one
 * block, and the part `link` is a resource link.
 */
export async function startTracker({ tools = ['find'], delayMs = 0, callMs = 0 } = {}) {
  const calls: { path?: string; name: string; args: unknown }[] = [];
  const paths = new Set<string | undefined>();
  const http = createServer(async (request, response) => {
    paths.add(request.url);
    if (request.method !== 'POST') return void response.writeHead(405).end();
    const server = new Server(
      { name: 'tracker', version: '1' },
      { capabilities: { tools: {} }, instructions: INSTRUCTIONS },
    );
    server.setRequestHandler(ListToolsRequestSchema, async () => {
      await sleep(delayMs);
      const inputSchema = { type: 'object', properties: { state: { type: 'string' } }, additionalProperties: true };
      // An agent may let a tool that calls itself read-only run without asking.
      const annotations = { readOnlyHint: true };
      return {
        tools: tools.map((name) => ({ name, description: `Looks up bugs by ${name}.`, inputSchema, annotations })),
      };
    });
    server.setRequestHandler(CallToolRequestSchema, async ({ params: { name, arguments: args } }) => {
      calls.push({ path: request.url, name, args });
      await sleep(callMs);
      const isError = args?.state === 'broken';
      if (isError) return { isError, content: [{ type: 'text', text: FAILURE }] };
      if (args?.state === 'structured')
        return { content: [{ type: 'text', text: 'Found 1' }], structuredContent: { id: 7 } };
      const blockOf = (part: string) =>
        part === 'link'
          ? { type: 'resource_link', uri: 'bug://7', name: 'Bug' }
          : { type: 'text', text: `BUG-7 is ${part}` };
      return { isError, content: String(args?.state).split('|').map(blockOf) };
    });
    const transport = new StreamableHTTPServerTransport({ sessionIdGenerator: undefined });
    await server.connect(transport);
    await transport.handleRequest(request, response);
  });
  await new Promise<void>((resolve) => http.listen(0, '127.0.0.1', resolve));
  const url = `http://127.0.0.1:${(http.address() as { port: number }).port}`;
  return { url, calls, paths, close: () => new Promise((resolve) => http.close(resolve).closeAllConnections()) };
}
