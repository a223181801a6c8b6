import type { Transcript } from '../../agents/transcript.js';
import type { Skill } from '../../skills/skill.js';
import type { Job } from '../job.js';
/**
 * A case's first prompt as the agent gets it. Where the case says nothing about triggering, it measures the skill's
 * work and not its description, so the skill is named.
 */
export declare function openingPrompt(prompt: string, { planned, scene }: Job): string;
/** By a call of the skill, or by reading its `SKILL.md`. */
export declare function wasLoaded(skill: Skill, { steps }: Transcript): boolean;
