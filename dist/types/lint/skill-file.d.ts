import type { Problem } from '../problem.js';
import type { Skill } from '../skills/skill.js';
/** The standard's rules for a `SKILL.md`, and its links. */
export declare function lintSkillFile(root: string, skill: Skill): Problem[];
