import type { Problem } from '../basics/problem.js';
import { underGlobs } from '../files/globs.js';
import type { Settings } from '../options/schema.js';
import type { Project } from '../suites/case.js';
import { lintCoverage } from './coverage.js';
import { lintCatalogs } from './lint-catalogs.js';
import { lintPlaceholders } from './placeholders.js';
import { lintSkillFile } from './skill-file.js';
import { lintIgnoredFixtures, lintSkillFileNames } from './unseen-files.js';
import { lintChecks } from './vacuous-checks.js';

const OF_MANIFESTS = ['bad-manifest', 'missing-skill'];

/**
 * Everything that is wrong with a project's files, the faults met while loading it included.
 * Only what stops a case from running is an error, so every rule here gives warnings.
 */
export function lintProject(project: Project, settings: Settings, catalogs = project.catalogs): Problem[] {
  const isExcluded = underGlobs(settings.exclude);
  return [
    ...project.broken.flatMap((suite) => suite.problems),
    ...project.problems.filter(({ file = '.', code }) => !(OF_MANIFESTS.includes(code) && isExcluded(file))),
    ...lintSkillFileNames(project, settings),
    ...lintIgnoredFixtures(project),
    ...project.skills.flatMap((skill) => lintSkillFile(project.root, skill)),
    ...project.suites.flatMap((suite) => lintChecks(project, suite)),
    ...project.suites.flatMap(lintPlaceholders),
    ...lintCoverage(project, settings),
    ...lintCatalogs(catalogs),
  ];
}
