import { join } from 'node:path';

/** Where Claude Code keeps what belongs to plugins. */
export function pluginsIn(home: string): string {
  return join(home, '.claude', 'plugins');
}

/** The `CLAUDE_PLUGIN_DATA` that it gives the hooks and skills of a plugin which it loads from a folder. */
export function pluginDataIn(home: string, plugin: string): string {
  return join(pluginsIn(home), 'data', `${plugin}@inline`.replace(/[^\w-]/g, '-'));
}
