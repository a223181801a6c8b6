import { formatProblem } from '../basics/problem.js';
import type { Project } from './case.js';
import type { Scope } from './scope.js';

/** What `list --json` prints. */
export interface Listing {
  skills: { name: string; path: string }[];
  catalogs: { name: string; manifest: string | null; skills: string[] }[];
  suites: ({ path: string; dialect: string; skill: string | null; skillPath: string | null } & (
    | { cases: number }
    | { error: string; unsupported: boolean }
  ))[];
  leftOut: { path: string; reason: string }[];
}

export function listProject(project: Project, isInScope: Scope): Listing {
  const suites = [...project.suites, ...project.broken]
    .filter(({ path, skill }) => isInScope(path, skill?.path))
    .map((suite) => ({
      path: suite.path,
      dialect: suite.dialect,
      skill: suite.skill?.name ?? null,
      skillPath: suite.skill?.path ?? null,
      ...('cases' in suite
        ? { cases: suite.cases.length }
        : { error: suite.problems.map(formatProblem).join('\n'), unsupported: suite.unsupported }),
    }))
    .sort((a, b) => (a.path < b.path ? -1 : 1));
  const tested = new Set(suites.map(({ skillPath }) => skillPath));
  return {
    skills: project.skills
      .filter(({ path }) => tested.has(path) || isInScope(path, path))
      .map(({ name, path }) => ({ name, path })),
    catalogs: project.catalogs.map(({ name, manifest = null, skills }) => ({
      name,
      manifest,
      skills: skills.map(({ path }) => path),
    })),
    suites,
    leftOut: project.leftOut.filter(({ path }) => isInScope(path, undefined)),
  };
}
