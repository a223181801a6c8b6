import type { PluginServers, TrialTools } from '../tools/tools.js';
import type { HookedTrial } from './hooks/hooks.js';
import type { Resources } from './resources.js';
import type { ActiveTrial } from './trial-runner.js';

interface ToolsRequest {
  workspace: string;
  hooked?: HookedTrial;
  plugins: PluginServers[];
}

/** Opens the tools of a staged workspace. `setUp` then starts their servers, and the caller closes them. */
export async function openTools(
  _resources: Resources,
  _trial: ActiveTrial,
  request: ToolsRequest,
): Promise<TrialTools> {
  const { hooked } = request;
  return {
    launch: { env: hooked?.env, writable: hooked ? [hooked.shared] : [], readable: [] },
    servers: [],
    async startServers() {},
    throwIfFailed() {},
    summary: () => ({ leftOut: [], unmatched: [] }),
    async close() {},
  };
}
