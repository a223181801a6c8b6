import {
  copilotSpelling,
  declaredNameOf,
  type Installed,
  installedAs,
  pluginCommandOf,
  pluginSkillOf,
} from './skill-names.js';

/** The command that a prompt starts with. An agent loads a skill of that name with no tool call. */
export function slashCommandOf(prompt: string): string | undefined {
  return /^\s*\/(\S+)/.exec(prompt)?.[1];
}

/**
 * A prompt as it is typed into an agent. A command that is no skill, such as /model or /allow-all, would go to the CLI
 * and outlast the trial, so a zero-width space keeps it text. A plugin's skill or command gets its full name, as the
 * agent's own completion would give it.
 */
export function asTyped(prompt: string, installed: Installed, byDeclaredName = false): string {
  const command = slashCommandOf(prompt);
  if (!command) return prompt;
  const skill = installedAs(command, installed);
  const isSkill = installed.skills.includes(skill) || installed.aliases?.has(command);
  const bare = command.includes(':') ? installed.aliases?.get(command) : undefined;
  const loose = isSkill && byDeclaredName ? copilotSpelling(declaredNameOf(skill, installed)) : bare;
  const full =
    pluginSkillOf(command, installed, byDeclaredName) ?? pluginCommandOf(command, installed, byDeclaredName) ?? loose;
  if (full) return prompt.replace(`/${command}`, () => `/${full}`);
  return isSkill ? prompt : `\u200b${prompt}`;
}
