import type { Settings } from '../options/schema.js';
import type { Problem } from '../problem.js';
import type { Project } from '../suites/case.js';
/** What the cases of a project ask of its skills, and whether there are enough of them. */
export declare function lintCoverage({ skills, suites }: Project, { minimums }: Settings): Problem[];
