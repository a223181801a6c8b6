import { posix } from 'node:path';
import type { Agent } from '../agents/agent.js';
import { groupBy, uniqueBy } from '../basics/group-by.js';
import { joined, someOf } from '../basics/phrases.js';
import type { Note } from '../record/run-record.js';
import { type Component, placesOf } from '../skills/plugin-manifest.js';
import type { Skill } from '../skills/skill.js';
import type { Contents } from './inputs/contents.js';
import { type PluginContents, pluginIn } from './inputs/plugin-contents.js';
import type { Plan } from './plan.js';

const PART_NAMES: Record<Component, string> = {
  commands: 'slash commands',
  agents: 'subagents',
  outputStyles: 'output styles',
  workflows: 'workflows',
  hooks: 'hooks',
  mcpServers: 'MCP servers',
  lspServers: 'language servers',
  monitors: 'monitors',
  settings: 'settings',
  bin: 'programs',
};

/** What an agent leaves out of a plugin that it loads: these parts, and any command or subagent in a subfolder. */
const PASSED_OVER: Record<string, Component[]> = { copilot: ['outputStyles', 'workflows', 'bin'] };

function passedOver(agent: Agent, plugin: PluginContents, keys: Record<string, unknown>): string | undefined {
  const parts = PASSED_OVER[agent.name];
  if (!parts) return undefined;
  const { folder, name } = plugin.plugin;
  const nested = (['commands', 'agents'] as const).flatMap((part) => {
    const places = placesOf(keys, part);
    const files = plugin.filesOf(part, keys).map((file) => posix.relative(folder, file));
    return files.filter((file) => !places.includes(file) && !places.includes(posix.dirname(file)));
  });
  const has = plugin.componentsOf(keys);
  const lacks = [...parts.flatMap((part) => (has.includes(part) ? PART_NAMES[part] : [])), ...nested];
  if (lacks.length === 0) return undefined;
  return `${agent.name} loads only part of the plugin ${name}, so its trials were without the plugin's ${someOf(lacks)}.`;
}

function notLoaded(agent: Agent, plugin: PluginContents, skills: Skill[], head: Contents): string | undefined {
  const parts = new Set([...plugin.manifests.values()].flatMap((keys) => plugin.componentsOf(keys)));
  if (agent.takesServers) parts.delete('mcpServers');
  const lacks = [...parts].map((part) => PART_NAMES[part]);
  const usesRoot = ({ path }: Skill): boolean =>
    head.textsOf(path, /\.md$/i).some((text) => text.includes('PLUGIN_ROOT'));
  if (skills.some(usesRoot)) lacks.push('CLAUDE_PLUGIN_ROOT');
  if (lacks.length === 0) return undefined;
  return `${agent.name} cannot load the plugin ${plugin.plugin.name}, so its trials had the skills without the plugin's ${joined(lacks)}.`;
}

/** A note for each agent that goes without some of a plugin of this run. */
export function unloadedPlugins({ cases }: Plan): Note[] {
  const messages = [...groupBy(cases, ({ column }) => column.agent)].flatMap(([agent, own]) => {
    if (!agent.skillsFolder) return [];
    const catalogs = uniqueBy(own, ({ catalog }) => catalog?.name ?? '');
    return catalogs.flatMap(({ catalog, trees: { head } }) =>
      [...groupBy(catalog?.skills ?? [], ({ path }) => pluginIn(head, catalog?.plugins?.get(path)))].flatMap(
        ([plugin, skills]) => {
          if (!plugin) return [];
          const keys = plugin.manifests.get(plugin.manifestOf(agent) ?? '');
          return (keys ? passedOver(agent, plugin, keys) : notLoaded(agent, plugin, skills, head)) ?? [];
        },
      ),
    );
  });
  return [...new Set(messages)].map((message) => ({ code: 'plugin-not-loaded', message }));
}
