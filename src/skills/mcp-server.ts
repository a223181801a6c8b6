import * as z from 'zod';

const strings = z.record(z.string(), z.string());

/** An MCP server as `.mcp.json` declares it. Its texts may hold `${NAME}` and `${NAME:-default}`. */
export const mcpServerSchema = z.union([
  z.object({
    type: z.literal('stdio').optional(),
    command: z.string().min(1),
    args: z.array(z.string()).optional(),
    env: strings.optional(),
    cwd: z.string().optional(),
  }),
  z.object({
    type: z.enum(['http', 'streamable-http', 'sse']).optional(),
    url: z.string().min(1),
    headers: strings.optional(),
  }),
]);

export type McpServer = z.output<typeof mcpServerSchema>;
