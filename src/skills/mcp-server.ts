import * as z from 'zod';

const strings = z.record(z.string(), z.string());
/** What the agent acts on, and not the server. */
const forAgent = { alwaysLoad: z.boolean().optional(), timeout: z.number().optional() };

/** An MCP server as `.mcp.json` declares it. Its texts may hold `${NAME}` and `${NAME:-default}`. */
export const mcpServerSchema = z.union([
  z.object({
    type: z.literal('stdio').optional(),
    command: z.string().min(1),
    args: z.array(z.string()).optional(),
    env: strings.optional(),
    cwd: z.string().optional(),
    ...forAgent,
  }),
  z.object({
    type: z.enum(['http', 'streamable-http', 'sse']).optional(),
    url: z.string().min(1),
    headers: strings.optional(),
    ...forAgent,
  }),
]);

export type McpServer = z.output<typeof mcpServerSchema>;
