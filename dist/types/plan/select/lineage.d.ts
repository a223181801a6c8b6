import type { Catalog, Skill } from '../../skills/skill.js';
import type { Project } from '../../suites/case.js';
import { type Entry } from './entry.js';
/** What each of the head's skills, catalogs and cases was on the base. */
export interface Lineage {
    /** By the head's path. */
    skills: Map<string, Skill>;
    catalogs: Map<Catalog, Catalog>;
    cases: Map<Entry['case'], Entry>;
    deletedSkills: Skill[];
    removedCases: Entry[];
}
/** Where a path of the head was on the base, given that its skill may have moved. */
export declare function pathOnBase(path: string, skill: Skill | undefined, skills: Lineage['skills']): string;
export declare function traceLineage(head: Project, base: Project): Lineage;
