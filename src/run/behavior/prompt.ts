import { posix } from 'node:path';
import { callsByName } from '../../skills/skill.js';
import { leavesSkillUnnamed, withFixtures } from '../../suites/suite-case.js';
import { reachesShell } from '../shell-arguments.js';
import type { Installed } from '../staging/install.js';
import type { ActiveTrial } from '../trial-runner.js';

/**
 * A case's first prompt as the agent gets it. Where the case says nothing about triggering, it measures the skill's
 * work and not its description, so the skill is named.
 */
export function openingPrompt(prompt: string, { planned, inputs }: ActiveTrial, installed: Installed): string {
  if (reachesShell(prompt, inputs)) return prompt;
  const skill = inputs.subject;
  const { agent } = planned.column;
  const told = withFixtures(prompt, planned.case);
  if (!skill || !agent.skillsFolder || callsByName(prompt, skill)) return told;
  const { trigger } = planned.case;
  const isWanted = trigger === undefined || (trigger.expect === 'fire' && !skill.modelInvocable);
  if (!isWanted || leavesSkillUnnamed(planned.case)) return told;
  const byFile = `${told}\n\nRead ${posix.join(installed.folderOf(skill), 'SKILL.md')} and follow it.`;
  // Claude Code does not know such a skill until it has read a file that matches.
  if (skill.frontmatter.paths) return byFile;
  if (skill.modelInvocable) return `${told}\n\nUse the ${skill.name} skill.`;
  return agent.callByName?.(skill.name, reachesShell(`/${skill.name}`, inputs) ? prompt : told) ?? byFile;
}
