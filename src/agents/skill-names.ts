import type { SessionSetting } from './agent.js';

export type Installed = Pick<SessionSetting, 'skills' | 'aliases' | 'plugins'>;

/** A skill's folder name. Agents also know it by its frontmatter's name, and by either after `plugin:`. */
export function installedAs(name: string, { aliases, plugins = [] }: Installed): string {
  const plugin = plugins.find((each) => name.startsWith(`${each.name}:`));
  const bare = plugin ? name.slice(plugin.name.length + 1) : name;
  const skill = aliases?.get(bare) ?? bare;
  return !plugin || plugin.skills.includes(skill) ? skill : name;
}

/** The full name of a plugin's skill, if that is what `name` means. */
export function pluginSkillOf(name: string, installed: Installed, byDeclaredName: boolean): string | undefined {
  const skill = installedAs(name, installed);
  const plugin = installed.plugins?.find(({ skills }) => skills.includes(skill));
  const declared = [...(installed.aliases ?? [])].find(([, folder]) => folder === skill)?.[0];
  return plugin && `${plugin.name}:${(byDeclaredName && declared) || skill}`;
}

/** The full name of a plugin's slash command, if that is what `name` means. A skill of that name comes first. */
export function pluginCommandOf(name: string, installed: Installed): string | undefined {
  if (installed.skills.includes(installedAs(name, installed))) return undefined;
  for (const plugin of installed.plugins ?? []) {
    const command = plugin.commands.find((each) => name === each || name === `${plugin.name}:${each}`);
    if (command) return `${plugin.name}:${command}`;
  }
  return undefined;
}
