import { posix } from 'node:path';
import type { Transcript } from '../../agents/transcript.js';
import type { Skill } from '../../skills/skill.js';
import type { ActiveTrial } from '../trial-runner.js';

/**
 * A case's first prompt as the agent gets it. Where the case says nothing about triggering, it measures the skill's
 * work and not its description, so the skill is named.
 */
export function openingPrompt(prompt: string, { planned, inputs }: ActiveTrial): string {
  const [skill] = inputs.skills;
  const { agent } = planned.column;
  const fixtures = planned.case.fixtures.flatMap((seed) => ('to' in seed && seed.to !== '.' ? seed.to : []));
  const files = fixtures.length > 0 && `These are in your working folder: ${fixtures.join(', ')}`;
  const told = [prompt, files].filter(Boolean).join('\n\n');
  if (!skill || !agent.skillsFolder || prompt.startsWith(`/${skill.name}`)) return told;
  const { trigger } = planned.case;
  const isWanted = trigger === undefined || (trigger.expect === 'fire' && !skill.modelInvocable);
  if (!isWanted) return told;
  if (skill.modelInvocable) return `${told}\n\nUse the ${skill.name} skill.`;
  const file = posix.join(agent.skillsFolder, skill.name, 'SKILL.md');
  return agent.callByName?.(skill.name, told) ?? `${told}\n\nRead ${file} and follow it.`;
}

/** By a call of the skill, or by reading its `SKILL.md`. */
export function wasLoaded(skill: Skill, { steps }: Transcript): boolean {
  return steps.some((step) => {
    if (step.kind !== 'tool' || step.failed) return false;
    if (step.name === 'skill') return step.input.name === skill.name;
    const source = step.name === 'read' ? step.input.path : step.name === 'shell' && step.input.command;
    return String(source).replaceAll('\\', '/').includes(`/${skill.name}/SKILL.md`);
  });
}
