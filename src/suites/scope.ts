import { isUnder } from '../basics/paths.js';
import { type Problem, SetupError } from '../basics/problem.js';
import { nearest } from '../basics/suggest.js';
import type { Settings } from '../options/schema.js';
import type { Project } from './case.js';
import { givenPaths, skillsMeantBy } from './discovery/by-hand.js';

/** Whether a file, or the skill at a path, is among what the user asked about. */
export type Scope = (file: string | undefined, skill: string | undefined) => boolean;

/** What `paths`, `skill` and `evals` leave for `list` and `validate`. Throws `SetupError` if one matches nothing. */
export function scopeOf(project: Project, settings: Settings): Scope {
  const suites = [...project.suites, ...project.broken];
  // One case of a suite that is a folder stands for that suite.
  const paths = givenPaths(settings).map((path) => suites.find((suite) => isUnder(path, suite.path))?.path ?? path);
  const found = [...project.skills, ...suites, ...project.leftOut].map(({ path }) => path);
  const names = project.skills.map(({ name }) => name);
  const meantBy = (name: string): string[] => skillsMeantBy(settings, name, project).map(({ path }) => path);
  const unmatched = [
    ...paths
      .filter((path) => path !== '.' && !found.some((each) => isUnder(each, path)))
      .map((path) => noMatch(`No skill or suite is at ${path}.`, path, found)),
    ...settings.skill
      .filter((name) => meantBy(name).length === 0)
      .map((name) => noMatch(`No skill is called ${name}.`, name, names)),
  ];
  if (unmatched.length > 0) throw new SetupError(unmatched);
  const skills = new Set(settings.skill.flatMap(meantBy));
  const isAtPaths = (each?: string): boolean => each !== undefined && paths.some((path) => isUnder(each, path));
  return (file, skill) =>
    (file === undefined && skill === undefined) ||
    ((skills.size === 0 || skills.has(skill ?? '')) && (paths.length === 0 || isAtPaths(file) || isAtPaths(skill)));
}

function noMatch(message: string, typed: string, known: string[]): Problem {
  const meant = nearest(typed, known);
  const remedy = meant ? `Did you mean ${meant}?` : '`skill-evals list` shows what was found.';
  return { level: 'error', code: 'no-match', message, remedy };
}
