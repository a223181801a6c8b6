import { groupBy } from '../basics/group-by.js';
import { counted } from '../basics/phrases.js';
import { plainText } from '../basics/plain-text.js';
import { formatProblem, type Problem, SetupError } from '../basics/problem.js';
import { lintProject } from '../lint/lint.js';
import { loadSettings } from '../options/load.js';
import type { SettingsInput } from '../options/schema.js';
import { type Listing, listProject } from '../suites/list-project.js';
import { loadProject } from '../suites/project.js';
import { scopeOf } from '../suites/scope.js';

export async function list(given: SettingsInput, json: boolean): Promise<void> {
  const settings = await loadSettings(given);
  const project = await loadProject(settings.root, settings);
  const faults = project.problems.filter(({ level }) => level === 'error');
  if (faults.length > 0) throw new SetupError(faults);
  const listing = listProject(project, scopeOf(project, settings));
  if (json) printJson(listing);
  else print([...suiteLines(listing), ...catalogLines(listing), ...leftOutLines(listing), '', totals(listing)]);
}

/** Resolves to whether there is no error. */
export async function validate(given: SettingsInput, json: boolean): Promise<boolean> {
  const { problems, listing } = await findProblems(given);
  const errors = problems.filter(({ level }) => level === 'error');
  const warnings = problems.filter(({ level }) => level === 'warning');
  const valid = errors.length === 0;
  const counts = `${counted(errors.length, 'error')} and ${counted(warnings.length, 'warning')}.`;
  // Errors come last, where a long list of warnings cannot push them off the screen.
  const lines = [...warnings, ...errors].map((problem) => `${problem.level}: ${formatProblem(problem)}`);
  if (json) printJson({ valid, errors: errors.length, warnings: warnings.length, problems });
  else print([...lines, '', listing ? `${totals(listing)} ${counts}` : counts]);
  return valid;
}

async function findProblems(given: SettingsInput): Promise<{ problems: Problem[]; listing?: Listing }> {
  try {
    const settings = await loadSettings(given);
    const project = await loadProject(settings.root, settings);
    const isInScope = scopeOf(project, settings);
    const problems = lintProject(project, settings).filter(({ file, skill }) => isInScope(file, skill));
    return { problems: problems.sort(byPlace), listing: listProject(project, isInScope) };
  } catch (error) {
    if (error instanceof SetupError) return { problems: error.problems };
    throw error;
  }
}

function byPlace({ file: a = '', line: lineA = 0 }: Problem, { file: b = '', line: lineB = 0 }: Problem): number {
  return a === b ? lineA - lineB : a < b ? -1 : 1;
}

function suiteLines({ skills, suites }: Listing): string[] {
  const bySkill = groupBy(suites, ({ skillPath }) => skillPath);
  const linesOf = (skillPath: string | null): string[] | undefined =>
    bySkill.get(skillPath)?.flatMap((suite) => {
      const head = `  ${suite.path}  ${suite.dialect}`;
      if ('cases' in suite) return `${head}, ${counted(suite.cases, 'case')}`;
      if (suite.unsupported) return `${head}, not supported`;
      return [`  ${suite.path}  does not load`, ...suite.error.split('\n').map((line) => `    ${line}`)];
    });
  const shared = linesOf(null);
  return [
    ...skills.flatMap(({ name, path }) => [`${name} (${path})`, ...(linesOf(path) ?? ['  no evals'])]),
    ...(shared ? ['Of no one skill', ...shared] : []),
  ];
}

function catalogLines({ catalogs, skills }: Listing): string[] {
  if (catalogs.length === 0) return [];
  const members = new Set(catalogs.flatMap((catalog) => catalog.skills));
  const outside = skills.map(({ path }) => path).filter((path) => !members.has(path));
  return [
    '',
    'Catalogs',
    ...catalogs.map(
      ({ name, manifest, skills }) =>
        `  ${name}  ${counted(skills.length, 'skill')}${manifest ? `, from ${manifest}` : ''}`,
    ),
    ...(outside.length > 0 ? [`  In none, so not installed for routing: ${outside.join(', ')}`] : []),
  ];
}

function leftOutLines({ leftOut }: Listing): string[] {
  return leftOut.length === 0 ? [] : ['', 'Left out', ...leftOut.map(({ path, reason }) => `  ${path}  ${reason}`)];
}

function totals({ skills, suites }: Listing): string {
  if (skills.length + suites.length === 0) return 'No skill was found: a skill is a folder with a SKILL.md.';
  const cases = suites.reduce((sum, suite) => sum + ('cases' in suite ? suite.cases : 0), 0);
  return `${counted(skills.length, 'skill')}, ${counted(suites.length, 'suite')}, ${counted(cases, 'case')}.`;
}

function print(lines: string[]): void {
  process.stdout.write(
    `${lines
      .map((line) => plainText(line))
      .join('\n')
      .replace(/^\n/, '')}\n`,
  );
}

function printJson(value: unknown): void {
  process.stdout.write(`${JSON.stringify(value, null, 2)}\n`);
}
