import { basename } from 'node:path';
import type { SessionPlugin } from '../agent.js';
import type { Step } from '../transcript.js';
import type { InitEvent } from './events.js';

type PluginError = InitEvent['plugin_errors'][number];

function isAbout({ name, folder }: SessionPlugin, { plugin, path }: PluginError): boolean {
  return path === folder || [name, `${name}@inline`, `${basename(folder)}@inline`].includes(plugin ?? '');
}

/**
 * Claude Code goes on without a plugin, or the part of one, that it cannot load. Each of that plugin's skills then
 * gets a failed step with `input.plugin`. An error that names none of the plugins counts against them all.
 */
export function refusedSkills(plugins: SessionPlugin[], errors: PluginError[]): Step[] {
  return plugins.flatMap((plugin) => {
    const own = errors.filter((error) => isAbout(plugin, error) || !plugins.some((other) => isAbout(other, error)));
    const output = own.map(({ message }) => message).join('\n');
    return (own.length > 0 ? plugin.skills : []).map((name) => ({
      kind: 'tool',
      name: 'skill',
      nativeName: '--plugin-dir',
      input: { name, plugin: plugin.name },
      output,
      failed: true,
    }));
  });
}
