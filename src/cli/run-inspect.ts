import { groupBy } from '../basics/group-by.js';
import { counted } from '../basics/phrases.js';
import type { InspectOptions } from '../inspect/list.js';
import { list, validateAndList } from '../inspect/list.js';
import type { Listing } from '../suites/list-project.js';
import { print, printJson, problemLine } from './print.js';

export async function printListing(options: InspectOptions, json: boolean): Promise<void> {
  const listing = await list(options);
  if (json) printJson(listing);
  else printParts([...suiteLines(listing), ...catalogLines(listing), ...leftOutLines(listing), '', totals(listing)]);
}

/** Resolves to whether there is no error. */
export async function printValidation(options: InspectOptions, json: boolean): Promise<boolean> {
  const { validation, listing } = await validateAndList(options);
  const counts = `${counted(validation.errors, 'error')} and ${counted(validation.warnings, 'warning')}.`;
  // Errors come last, where a long list of warnings cannot push them off the screen.
  const lines = ['warning', 'error']
    .flatMap((wanted) => validation.problems.filter(({ level }) => level === wanted))
    .map(problemLine);
  if (json) printJson(validation);
  else printParts([...lines, '', listing ? `${totals(listing)} ${counts}` : counts]);
  return validation.valid;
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

/** Blank lines set the parts apart, so the first needs none. */
function printParts(lines: string[]): void {
  print(lines[0] === '' ? lines.slice(1) : lines);
}
