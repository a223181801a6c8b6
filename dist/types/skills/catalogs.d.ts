import type { Problem } from '../problem.js';
import type { Tree } from '../suites/files/tree.js';
import type { Catalog, Skill } from './skill.js';
interface Search {
    root: string;
    files: Set<string>;
    /** The skills at or under each folder, also by way of symlinks. */
    skillsUnder: Map<string, Skill[]>;
    report(problem: Problem): void;
}
/** One catalog for each plugin that a manifest names, else one of all skills. */
export declare function findCatalogs(root: string, tree: Tree, skills: Skill[], report: Search['report']): Catalog[];
export {};
