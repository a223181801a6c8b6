import type { SessionSetting } from './agent.js';

/** The command that a prompt starts with. An agent loads a skill of that name with no tool call. */
export function slashCommandOf(prompt: string): string | undefined {
  return /^\s*\/(\S+)/.exec(prompt)?.[1];
}

/**
 * A prompt as it is typed into an agent. A command that is no skill, such as /model or /allow-all, would go to the CLI
 * and outlast the trial, so a zero-width space keeps it text.
 */
export function asTyped(prompt: string, { skills, aliases }: Pick<SessionSetting, 'skills' | 'aliases'>): string {
  const command = slashCommandOf(prompt);
  return command && !skills.includes(command) && !aliases?.has(command) ? `\u200b${prompt}` : prompt;
}
