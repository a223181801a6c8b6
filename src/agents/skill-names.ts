import type { SessionSetting } from './agent.js';

export type Installed = Pick<SessionSetting, 'skills' | 'aliases' | 'plugins'>;

/** How Claude Code spells the folder of a plugin's skill: `next.js` is `next-js`. */
const claudeSpelling = (folder: string): string => folder.replace(/[^\w-]/g, '-');

/** How Copilot CLI spells a frontmatter's name: `Hook Development` is `Hook-Development`. */
export const copilotSpelling = (name: string): string => name.replace(/\s+/g, '-');

/** The skill that an agent lists as `name`, having respelt it. A skill that really has that name comes first. */
function respeltAs(name: string, { skills, aliases = new Map(), plugins = [] }: Installed): string | undefined {
  if (skills.includes(name)) return undefined;
  return (
    [...aliases].find(([alias]) => copilotSpelling(alias) === name)?.[1] ??
    plugins.flatMap((plugin) => plugin.skills).find((skill) => claudeSpelling(skill) === name)
  );
}

/**
 * A skill's folder name. Agents also know it by its frontmatter's name, and by either after `plugin:`.
 * A plugin's command hides its skill of the same name, and is given in full. One that only users can call hides
 * nothing from the model.
 */
export function installedAs(name: string, installed: Installed, byModel = false): string {
  const { aliases, plugins = [] } = installed;
  const plugin = plugins.find((each) => name.startsWith(`${each.name}:`));
  const bare = plugin ? name.slice(plugin.name.length + 1) : name;
  const skill = aliases?.get(bare) ?? respeltAs(bare, installed) ?? bare;
  const hiding = (plugin ? [plugin] : plugins).find(
    (each) =>
      each.skills.includes(bare) && each.commands.includes(bare) && !(byModel && each.userCommands?.includes(bare)),
  );
  if (hiding) return `${hiding.name}:${bare}`;
  return !plugin || plugin.skills.includes(skill) ? skill : name;
}

/** The name that a loose skill's frontmatter gives it. Its aliases may also hold its folder's name after a plugin's. */
export function declaredNameOf(skill: string, { aliases = new Map() }: Installed): string {
  return [...aliases].find(([alias, folder]) => folder === skill && !alias.endsWith(`:${skill}`))?.[0] ?? skill;
}

/** The full name of a plugin's skill, if that is what `name` means. */
export function pluginSkillOf(name: string, installed: Installed, byDeclaredName: boolean): string | undefined {
  const skill = installedAs(name, installed);
  const plugin = installed.plugins?.find(({ skills }) => skills.includes(skill));
  const declared = [...(installed.aliases ?? [])].find(([, folder]) => folder === skill)?.[0];
  return plugin && `${plugin.name}:${byDeclaredName ? copilotSpelling(declared ?? skill) : claudeSpelling(skill)}`;
}

/** The plugins' slash commands, each with the names that agents know it by: its file's, and then its frontmatter's. */
function commandsIn({ plugins = [] }: Installed): { plugin: string; names: string[] }[] {
  return plugins.flatMap(({ name: plugin, commands, commandAliases = [] }) =>
    commands.map((command) => {
      const declared = [...commandAliases].flatMap(([alias, own]) => (own === command ? alias : []));
      return { plugin, names: [command, ...declared, ...declared.map(copilotSpelling)] };
    }),
  );
}

/** Those that `name` may mean. A plugin's skill comes first. */
function commandsCalled(name: string, installed: Installed): ReturnType<typeof commandsIn> {
  if (installed.skills.includes(installedAs(name, installed))) return [];
  return commandsIn(installed).filter(({ plugin, names }) =>
    names.some((each) => name === each || name === `${plugin}:${each}`),
  );
}

/** The full name of a plugin's slash command, if that is what `name` means. */
export function pluginCommandOf(name: string, installed: Installed, byDeclaredName = false): string | undefined {
  const [command] = commandsCalled(name, installed);
  return command && `${command.plugin}:${command.names.at(byDeclaredName ? -1 : 0)}`;
}

/** Whether a name that a check gives means the skill or command that the transcript has as `called`. */
export type RefersTo = (name: string, called: string) => boolean;

/** A command in a subfolder answers to its last part too, unless that is the whole name of something else. */
export function namingOf(installed: Installed): RefersTo {
  return (given, called) => {
    const name = given.replace(/^\//, '');
    const skill = installedAs(name, installed);
    if (skill === called) return true;
    const command = pluginCommandOf(called, installed);
    if (!command || installed.skills.includes(skill)) return false;
    const meant = commandsCalled(name, installed).map(({ plugin, names }) => `${plugin}:${names[0]}`);
    return meant.length > 0 ? meant.includes(command) : command.endsWith(`:${name}`);
  };
}
