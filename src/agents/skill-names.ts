import type { SessionSetting } from './agent.js';

export type Installed = Pick<SessionSetting, 'skills' | 'aliases' | 'plugins'>;

/**
 * A skill's folder name. Agents also know it by its frontmatter's name, and by either after `plugin:`.
 * A plugin's command hides its skill of the same name, and is given in full.
 */
export function installedAs(name: string, { aliases, plugins = [] }: Installed): string {
  const plugin = plugins.find((each) => name.startsWith(`${each.name}:`));
  const bare = plugin ? name.slice(plugin.name.length + 1) : name;
  const skill = aliases?.get(bare) ?? bare;
  const hiding = (plugin ? [plugin] : plugins).find(
    (each) => each.skills.includes(bare) && each.commands.includes(bare),
  );
  if (hiding) return `${hiding.name}:${bare}`;
  return !plugin || plugin.skills.includes(skill) ? skill : name;
}

/** The full name of a plugin's skill, if that is what `name` means. */
export function pluginSkillOf(name: string, installed: Installed, byDeclaredName: boolean): string | undefined {
  const skill = installedAs(name, installed);
  const plugin = installed.plugins?.find(({ skills }) => skills.includes(skill));
  const declared = [...(installed.aliases ?? [])].find(([, folder]) => folder === skill)?.[0];
  return plugin && `${plugin.name}:${(byDeclaredName && declared) || skill}`;
}

/** The full name of a plugin's slash command, if that is what `name` means. Another plugin's skill comes first. */
export function pluginCommandOf(name: string, installed: Installed): string | undefined {
  if (installed.skills.includes(installedAs(name, installed))) return undefined;
  for (const plugin of installed.plugins ?? []) {
    const command = plugin.commands.find((each) => name === each || name === `${plugin.name}:${each}`);
    if (command) return `${plugin.name}:${command}`;
  }
  return undefined;
}
