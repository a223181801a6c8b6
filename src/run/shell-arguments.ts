import { slashCommandOf } from '../agents/slash-command.js';
import type { TrialInputs } from '../plan/inputs/trial-inputs.js';
import { skillFileOf } from '../skills/read-skill.js';
import { callsByName } from '../skills/skill.js';

/** What the agent runs as it loads a skill or a command: an inline command, or a fenced block of them. */
const INLINE_COMMAND = /```!.*?```|(?<!\S)!`[^`]+`/gs;

/**
 * Whether the prompt calls a skill or a command that hands its arguments to a shell. Those are all the rest of the
 * prompt, so a sentence added to it would be run too.
 */
export function reachesShell(prompt: string, { skills, plugins, contents }: TrialInputs): boolean {
  const name = slashCommandOf(prompt)?.split(':').at(-1)?.toLowerCase();
  if (!name) return false;
  const files = [
    ...skills.filter((skill) => callsByName(prompt, skill)).map(({ path }) => skillFileOf(path)),
    ...[...plugins.keys()].flatMap(({ callable }) => callable.commands.get(name) ?? []),
  ];
  const commands = files.flatMap((file) => contents.references.textOf(file).match(INLINE_COMMAND) ?? []);
  return commands.some((command) => /\$(?:ARGUMENTS|\d)/.test(command));
}
