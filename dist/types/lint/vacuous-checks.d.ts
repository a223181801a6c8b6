import { type Problem } from '../problem.js';
import type { Project, Suite } from '../suites/case.js';
/** Warns of checks that cannot fail, and of cases that test nothing. */
export declare function lintChecks(project: Project, suite: Suite): Problem[];
