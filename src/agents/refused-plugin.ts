import type { SessionPlugin } from './agent.js';
import type { Step } from './transcript.js';

export const PLUGIN_LOADING = '--plugin-dir';

/**
 * An agent goes on without a plugin, or the part of one, that it cannot load. With any error, each of the plugin's
 * skills gets a failed step that has `input.plugin`.
 */
export function refusedSkills(plugin: SessionPlugin, errors: string[]): Step[] {
  return (errors.length > 0 ? plugin.skills : []).map((name) => ({
    kind: 'tool',
    name: 'skill',
    nativeName: PLUGIN_LOADING,
    input: { name, plugin: plugin.name },
    output: errors.join('\n'),
    failed: true,
  }));
}
