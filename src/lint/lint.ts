import type { Problem } from '../basics/problem.js';
import type { Settings } from '../options/schema.js';
import type { Project } from '../suites/case.js';
import { lintCoverage } from './coverage.js';
import { lintCatalogs } from './lint-catalogs.js';
import { lintSkillFile } from './skill-file.js';
import { lintChecks } from './vacuous-checks.js';

/**
 * Everything that is wrong with a project's files, the faults met while loading it included.
 * Only what stops a case from running is an error, so every rule here gives warnings.
 */
export function lintProject(project: Project, settings: Settings): Problem[] {
  return [
    ...project.broken.flatMap((suite) => suite.problems),
    ...project.problems,
    ...project.skills.flatMap((skill) => lintSkillFile(project.root, skill)),
    ...project.suites.flatMap((suite) => lintChecks(project, suite)),
    ...lintCoverage(project, settings),
    ...lintCatalogs(project.catalogs),
  ];
}
