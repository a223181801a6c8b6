import type { Settings } from '../../options/schema.js';
import { type Catalog, type Skill } from '../../skills/skill.js';
import type { Project, Suite } from '../../suites/case.js';
import { type Lineage } from './lineage.js';
export interface ChangeToSelect {
    files: string[];
    /** Called at most once, and not at all where the changed files cannot concern a skill or a suite. */
    base(): Promise<Project>;
}
export type SkillChange = 'added' | 'renamed' | 'listing' | 'content';
/** What a change does to a project. */
export interface Impact {
    head: Project;
    base: Project;
    lineage: Lineage;
    /** Whether a file or folder holds a change. */
    touches(path: string): boolean;
    /** Why everything runs, if it does. */
    everything?: string;
    /** By the skill's path. */
    skills: Map<string, SkillChange>;
    /** The catalogs whose listing changed, each with its skills that came, went or read differently, on either side. */
    catalogs: Map<Catalog, Skill[]>;
    /** Suites with a changed file beside their hooks that no case claims, such as a module that the hooks import. */
    hookSupport: Set<Suite>;
}
export declare function withoutJournals(files: string[], settings: Settings): string[];
/** Tells the files that lie under the `shared` setting's globs. */
export declare function sharedBy(globs: string[]): (file: string) => boolean;
export declare function assessImpact(head: Project, change: ChangeToSelect, settings: Settings, baseSettings: Settings | undefined): Promise<Impact>;
