import type { Settings } from '../../options/schema.js';
import type { Skill } from '../../skills/skill.js';
import type { Project } from '../../suites/case.js';
import { type Entry } from './entry.js';
/** A suite, loaded or broken, or a skill by itself. */
interface Place {
    path: string;
    skill?: Skill;
}
/** What the filters leave. They narrow the cases, never what is installed. */
export interface Narrowed {
    entries: Entry[];
    /** Whether the paths and `--skill` take in this suite or skill. */
    covers(place: Place): boolean;
}
/** Throws a `SetupError` for each value that matches nothing in the whole project, whatever a change touched. */
export declare function narrow(project: Project, settings: Settings): Narrowed;
export declare function hasFilters(settings: Settings): boolean;
export {};
