import type { Settings } from '../options/schema.js';
import type { Problem } from '../problem.js';
import type { Project } from '../suites/case.js';
/**
 * Everything that is wrong with a project's files, the faults met while loading it included.
 * Only what stops a case from running is an error, so every rule here gives warnings.
 */
export declare function lintProject(project: Project, settings: Settings): Problem[];
