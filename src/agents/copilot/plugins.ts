import { readFileSync, statSync } from 'node:fs';
import { join, sep } from 'node:path';
import { globSync } from 'tinyglobby';
import { TrialError } from '../../record/trial.js';
import type { SessionSetting } from '../agent.js';
import { refusedSkills } from '../refused-plugin.js';
import { notConnected } from '../server-tools.js';
import type { Step } from '../transcript.js';
import { TITLE } from './command.js';

/** In the order in which Copilot CLI looks for them. */
export const PLUGIN_MANIFESTS = ['plugin.json', '.github/plugin/plugin.json', '.claude-plugin/plugin.json'];

const MAX_LOG_BYTES = 16 * 1024 * 1024;
const LOAD_ERROR = /(?<=\[ERROR\] .*)(?:Invalid hooks config for plugin|Failed to parse plugin manifest) .*/g;

/** Copilot CLI tells only its log of a manifest or hooks that it cannot read. */
export function pluginFaults({ home, plugins = [] }: SessionSetting): Step[] {
  if (plugins.length === 0) return [];
  const logs = globSync('*.log', { cwd: join(home, '.copilot/logs'), absolute: true, followSymbolicLinks: false });
  const lines = logs.flatMap((file) =>
    statSync(file).size > MAX_LOG_BYTES ? [] : (readFileSync(file, 'utf8').match(LOAD_ERROR) ?? []),
  );
  const errors = [...new Set(lines.map((line) => line.replace(/"}$/, '').replaceAll('\\"', '"')))];
  return plugins.flatMap((plugin) =>
    refusedSkills(
      plugin,
      errors.filter((error) => error.includes(plugin.folder + sep)),
    ),
  );
}

/** A server of ours takes the place of the plugin's of that name. Nothing keeps Copilot CLI from trying any other. */
export function checkServers(
  { servers = [] }: SessionSetting,
  states: { name: string; status: string; source?: string }[],
): void {
  for (const { name, status, source } of states) {
    if (source === 'plugin' && status === 'connected') {
      const why = `${TITLE} started the plugin's MCP server ${name} by itself. Mock it, or declare it under \`servers\`.`;
      throw new TrialError('fixture', why);
    }
    // After a reset it offers the tools that it already knows, while it connects again.
    if (status !== 'connected' && status !== 'pending' && servers.some((server) => server.name === name)) {
      throw notConnected(TITLE, name, `its status is "${status}".`);
    }
  }
}
