import type { Problem } from '../problem.js';
import type { Catalog } from '../skills/skill.js';
/** What makes the skills of a catalog hard for a model to tell apart. */
export declare function lintCatalogs(catalogs: Catalog[]): Problem[];
