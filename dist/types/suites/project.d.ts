import type { Settings } from '../options/schema.js';
import type { Project } from './case.js';
/**
 * Finds and reads the skills and suites under a root. It reports bad files and never throws on them.
 * With `committed`, the root is a copy of a commit, and nothing in it counts as ignored.
 */
export declare function loadProject(root: string, settings: Settings, { committed }?: {
    committed?: boolean | undefined;
}): Promise<Project>;
