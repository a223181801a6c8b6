import { basename } from 'node:path';
import type { SessionPlugin } from '../agent.js';
import { refusedSkills } from '../refused-plugin.js';
import type { Step } from '../transcript.js';
import type { InitEvent } from './events.js';

type PluginError = InitEvent['plugin_errors'][number];

function isAbout({ name, folder }: SessionPlugin, { plugin, path }: PluginError): boolean {
  return path === folder || [name, `${name}@inline`, `${basename(folder)}@inline`].includes(plugin ?? '');
}

/** An error that names none of the plugins counts against them all. */
export function pluginFaults(plugins: SessionPlugin[], errors: PluginError[]): Step[] {
  return plugins.flatMap((plugin) => {
    const own = errors.filter((error) => isAbout(plugin, error) || !plugins.some((other) => isAbout(other, error)));
    const messages = own.map(({ message }) => message);
    return refusedSkills(plugin, messages);
  });
}
