import type { Settings } from '../../options/schema.js';
import type { Problem } from '../../problem.js';
import type { Skill } from '../../skills/skill.js';
/** A path from the command line, relative to the root. It is tried from the root, then from the working folder. */
export declare function givenPath(settings: Settings, written: string): string;
export declare function givenPaths(settings: Settings): string[];
/** The skill of each suite or folder that `link` or `--evals` pairs with one. */
export declare function linksByHand(settings: Settings, skills: Skill[], report: (problem: Problem) => void): Map<string, Skill>;
