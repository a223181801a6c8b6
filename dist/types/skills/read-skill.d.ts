import type { Problem } from '../problem.js';
import type { Skill } from './skill.js';
export declare function skillFileOf(folder: string): string;
/** A skill with a faulty `SKILL.md` still loads: its cases are what show whether an agent can use it. */
export declare function readSkill(root: string, path: string, report: (problem: Problem) => void): Skill;
