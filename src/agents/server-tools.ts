import * as z from 'zod';
import { TrialError } from '../record/trial.js';
import type { SessionServer } from './agent.js';
import type { ToolCall } from './transcript.js';

/** The name that an MCP server's tool has for every agent. */
export function serverToolName(server: string, tool: string): string {
  return `mcp__${server}__${tool}`;
}

export function serverCall(server: string, tool: string, nativeName: string, given: unknown): ToolCall {
  return { name: serverToolName(server, tool), nativeName, input: typeof given === 'object' ? { ...given } : {} };
}

/** The text in one block of a server's answer, if it has any. */
export const blockText = z
  .object({ text: z.string().optional(), resource: z.object({ text: z.string().optional() }).optional() })
  .transform((block) => block.text ?? block.resource?.text);

/** In milliseconds. Like Claude Code, we ignore a limit under a second, which its author meant as seconds. */
export function callLimitOf({ timeout }: SessionServer): number | undefined {
  return timeout && timeout >= 1000 ? Math.round(timeout) : undefined;
}

/** Agents go on without a server that they cannot reach, and such a trial would measure something else. */
export function notConnected(agent: string, server: string, why: string): TrialError {
  return new TrialError('crash', `${agent} did not connect to the MCP server ${server}: ${why.slice(0, 600)}`);
}
