import { type Problem, problemsOf } from '../basics/problem.js';
import { lintProject } from '../lint/lint.js';
import { loadSettings } from '../options/load.js';
import { type Listing, listProject } from '../suites/list-project.js';
import { loadProject } from '../suites/project.js';
import { scopeOf } from '../suites/scope.js';
import { type InspectOptions, settingsInputOf } from './inspect-options.js';

/** What `validate --json` prints. */
export interface Validation {
  /** Whether there is no error. */
  valid: boolean;
  errors: number;
  warnings: number;
  problems: Problem[];
}

/** What is wrong with the skills and their eval files. Bad options and configuration are among the problems. */
export async function validate(options: InspectOptions = {}): Promise<Validation> {
  return (await validateAndList(options)).validation;
}

/** Also lists what was checked, from the same reading of the files, unless the options were bad. */
export async function validateAndList(options: InspectOptions): Promise<{ validation: Validation; listing?: Listing }> {
  try {
    const settings = await loadSettings(settingsInputOf(options));
    const project = await loadProject(settings.root, settings);
    const isInScope = scopeOf(project, settings);
    const problems = lintProject(project, settings).filter(({ file, skill }) => isInScope(file, skill));
    return { validation: validationOf(problems.sort(byPlace)), listing: listProject(project, isInScope) };
  } catch (error) {
    return { validation: validationOf(problemsOf(error)) };
  }
}

function validationOf(problems: Problem[]): Validation {
  const errors = problems.filter(({ level }) => level === 'error').length;
  return { valid: errors === 0, errors, warnings: problems.length - errors, problems };
}

function byPlace({ file: a = '', line: lineA = 0 }: Problem, { file: b = '', line: lineB = 0 }: Problem): number {
  return a === b ? lineA - lineB : a < b ? -1 : 1;
}
