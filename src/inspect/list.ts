import { checkArgument, optionsSchema } from '../basics/argument.js';
import { type Problem, problemsOf, SetupError } from '../basics/problem.js';
import { lintProject } from '../lint/lint.js';
import { unsilenced } from '../lint/silence.js';
import { loadSettings } from '../options/load.js';
import type { Settings } from '../options/schema.js';
import { Contents } from '../plan/inputs/contents.js';
import type { Project } from '../suites/case.js';
import { type Listing, listProject } from '../suites/list-project.js';
import { loadProject } from '../suites/project.js';
import { scopeOf } from '../suites/scope.js';
import { missingFrom } from '../tools/missing.js';

/** Which skills and suites `list` and `validate` look at. */
export interface InspectOptions {
  /** The repository. The default is the current folder. */
  root?: string;
  /** Only these skill folders or suite files. */
  paths?: string | string[];
  /** Only these skills, by name, `plugin:name` or path. */
  skill?: string | string[];
  /** An eval file to pair with the one skill that is given. */
  evals?: string;
}

async function load(options: InspectOptions): Promise<[Project, Settings]> {
  checkArgument('options', options, optionsSchema());
  const { paths = [], skill = [], ...rest } = options;
  const settings = await loadSettings({ ...rest, paths: [paths].flat(), skill: [skill].flat() });
  return [await loadProject(settings.root, settings), settings];
}

/** The skills and suites that a run would find. Rejects with `SetupError`, but not for a suite that does not load. */
export async function list(options: InspectOptions = {}): Promise<Listing> {
  const [project, settings] = await load(options);
  const faults = project.problems.filter(({ level }) => level === 'error');
  if (faults.length > 0) throw new SetupError(faults);
  return listProject(project, scopeOf(project, settings));
}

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
    const [project, settings] = await load(options);
    const isInScope = scopeOf(project, settings);
    const suites = project.suites.filter(({ path, skill }) => isInScope(path, skill?.path));
    const found = [...lintProject(project, settings), ...missingFrom(new Contents(project, settings), suites)];
    const problems = unsilenced(found, settings).filter(({ file, skill }) => isInScope(file, skill));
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
