import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { pluginDataIn } from '../../agents/plugin-data.js';
import { ownVariables, pathOf, searchPath } from '../../sandbox/environment.js';
import type { Launch } from '../../sandbox/sandbox.js';
import type { McpServer } from '../../skills/mcp-server.js';
import type { PLUGIN_VARIABLES } from '../declaration.js';
import type { TrialTools } from '../tools.js';
import type { RealServer } from '../wanted-servers.js';

/** Where a trial's servers run. */
export interface Place {
  workspace: string;
  /** All of them have this one, as they would their user's. */
  home: string;
  /** What the trial's other processes get. */
  launch: TrialTools['launch'];
  /** Holds the copies of the files that the case's own servers run from. */
  scripts?: string;
}

/** What Claude Code gives a plugin's server. */
export function pluginVariables(
  { plugin = '', pluginFolder }: RealServer,
  { home, workspace }: Place,
): Record<(typeof PLUGIN_VARIABLES)[number], string> | undefined {
  if (pluginFolder === undefined) return undefined;
  const data = pluginDataIn(home, plugin);
  return { CLAUDE_PLUGIN_ROOT: pluginFolder, CLAUDE_PLUGIN_DATA: data, CLAUDE_PROJECT_DIR: workspace };
}

/** What a server's process has anyway, and its declaration may therefore name. */
export function processVariables({ home, workspace, launch }: Place, env: NodeJS.ProcessEnv): Record<string, string> {
  return { ...ownVariables(env, home), PWD: workspace, PATH: launch.env?.PATH ?? pathOf(...searchPath(env)) };
}

/** `expanded` is the server's declaration with its variables filled in. */
export function launchOf(
  { script, pluginFolder }: RealServer,
  expanded: Extract<McpServer, { command: string }>,
  { workspace, home, launch, scripts }: Place,
): Launch {
  const cwd = resolve(workspace, expanded.cwd ?? '.');
  // A script that the case puts in the workspace runs from there, among the files that came with it.
  const placed = (word: string): string =>
    scripts && word === script?.word && !existsSync(resolve(cwd, word)) ? join(scripts, script.to) : word;
  // Each is this workspace's own copy, in which a server may install its packages.
  const own = pluginFolder ?? scripts;
  return {
    ...launch,
    file: placed(expanded.command),
    args: (expanded.args ?? []).map(placed),
    env: { ...launch.env, ...expanded.env },
    cwd,
    home,
    writable: [workspace, ...(own ? [own] : []), ...launch.writable],
  };
}
