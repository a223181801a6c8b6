import * as z from 'zod';
import type { SessionServer } from '../agents/agent.js';
import type { Launch } from '../sandbox/sandbox.js';
import type { McpServer } from '../skills/mcp-server.js';

/** A plugin's copy, with the servers that it declares. */
export interface PluginServers {
  name: string;
  folder: string;
  servers: Record<string, McpServer>;
}

/** What came of a trial's tools. It is kept with the trial's result, so a cached run says the same. */
export const toolsSummarySchema = z.object({
  /** For each server that the trial went without: its name and why, as a sentence. */
  leftOut: z.array(z.string()),
  /** The calls that no mock answered. */
  unmatched: z.array(z.string()),
  /** The calls to real servers, as the text of a mocks file. */
  recording: z.string().optional(),
});
export type ToolsSummary = z.infer<typeof toolsSummarySchema>;

/** What one workspace's agent, `setup` and command checks have beside its files: hooks' set-up, mocks and servers. */
export interface TrialTools {
  /** What each of their processes is launched with, beside the workspace. `env` is what hooks have set. */
  launch: Pick<Launch, 'env' | 'firstOnPath' | 'writable' | 'readable'>;
  /** Empty until `startServers` has resolved. */
  servers: SessionServer[];
  /** The home folder of the servers that run as processes. Absent until they start. */
  home?: string;
  /** Call it once the workspace is ready. Throws `TrialError` if a server does not start. */
  startServers(): Promise<void>;
  /** Throws `TrialError` if a server has failed since, so that what the agent did is no result. */
  throwIfFailed(): void;
  /** Whether a mock may now answer a call otherwise than it did at first. */
  hasUsedAnswers(): boolean;
  summary(): ToolsSummary;
  /** Never rejects. */
  close(): Promise<void>;
}
