import { wildcardPattern } from '../../basics/literal-pattern.js';
import { isUnder } from '../../basics/paths.js';
import { someOf } from '../../basics/phrases.js';
import { type Problem, SetupError } from '../../basics/problem.js';
import { nearest } from '../../basics/suggest.js';
import type { Settings } from '../../options/schema.js';
import type { Skill } from '../../skills/skill.js';
import type { Project } from '../../suites/case.js';
import { givenPath, meantBy } from '../../suites/discovery/by-hand.js';
import { casesOf, type SuiteCase } from '../../suites/suite-case.js';

/** A suite, loaded or broken, or a skill by itself. */
interface FilterTarget {
  path: string;
  skill?: Skill;
}

interface Filter {
  flag: string;
  values: string[];
  matches(entry: SuiteCase, value: string): boolean;
  /** The values that would have matched this case. */
  known(entry: SuiteCase): (string | undefined)[];
}

/** What the filters leave. They narrow the cases, never what is installed. */
export interface Narrowed {
  entries: SuiteCase[];
  /** Whether the paths and `--skill` take in this suite or skill. */
  covers(place: FilterTarget): boolean;
  /** Whether all filters take in this case, which may be one that only the base has. */
  takes(entry: SuiteCase): boolean;
}

function liesAt({ path, skill }: FilterTarget, given: string): boolean {
  if (isUnder(path, given)) return true;
  return skill !== undefined && isUnder(skill.path, given);
}

function caseFilters({ only, tag, scenario, kind, pattern }: Settings): Filter[] {
  const byValue = (flag: string, values: string[], known: Filter['known']): Filter => ({
    flag,
    values,
    known,
    matches: (entry, value) => known(entry).includes(value),
  });
  const ids = new Map(only.map((id) => [id, wildcardPattern(id)]));
  const botNames = (entry: SuiteCase): (string | undefined)[] => {
    const launch = entry.case.conversation?.bot?.launch;
    return [launch?.name, launch?.label];
  };
  return [
    {
      flag: '--only',
      values: only,
      known: (entry) => [entry.case.id],
      matches: (entry, id) => !!ids.get(id)?.test(entry.case.id),
    },
    byValue('--tag', tag, (entry) => entry.case.tags),
    byValue('--scenario', scenario, ({ case: { conversation, id } }) => {
      const name = conversation && (conversation.bot?.name ?? id);
      return [name, ...(name?.split('/') ?? [])];
    }),
    byValue('--kind', kind ? [kind] : [], (entry) => [entry.case.conversation?.kind]),
    {
      flag: '--pattern',
      values: pattern ? [pattern] : [],
      known: botNames,
      matches: (entry, text) => botNames(entry).some((name) => name?.includes(text)),
    },
  ];
}

function unmatched(what: string, value: string, known: (string | undefined)[]): Problem {
  const choices = known.filter((each) => each !== undefined);
  const meant = nearest(value, choices);
  const listed = choices.length > 0 ? `There are: ${someOf(choices)}.` : '`skill-evals list` shows what was found.';
  const remedy = meant && meant !== value ? `Did you mean ${meant}?` : listed;
  return { level: 'error', code: 'no-match', message: `${what} ${value} matches no case.`, remedy };
}

/** Bots need a server or a GPU, so their suites run only when a path asks for them. */
function withAskedBots(entries: SuiteCase[], paths: string[], settings: Settings): SuiteCase[] {
  const isBot = (entry: SuiteCase): boolean => entry.suite.target?.kind === 'bot';
  const launches = (entry: SuiteCase): boolean => entry.case.conversation?.bot?.launch !== undefined;
  const asked = new Set(
    paths.flatMap((path) => {
      const bots = entries.filter((entry) => isBot(entry) && isUnder(entry.suite.path, path));
      // A manifest and its scenario files hold the same cases. Only the manifest starts the bots itself.
      const fitting = bots.filter((entry) => launches(entry) === (settings.botUrl === undefined));
      return fitting.length > 0 ? fitting : bots;
    }),
  );
  return entries.filter((entry) => !isBot(entry) || asked.has(entry));
}

function placeFilters(project: Project, settings: Settings, paths: string[]): [Filter[], Narrowed['covers']] {
  const tests = new Map(settings.skill.map((value) => [value, meantBy(settings, value, project)]));
  const isSkill = ({ skill }: FilterTarget, value: string): boolean => !!skill && !!tests.get(value)?.(skill);
  const filters: Filter[] = [
    {
      flag: 'The path',
      values: paths,
      known: ({ suite }) => [suite.skill?.path, suite.path],
      matches: ({ suite, case: { file } }, path) => liesAt(suite, path) || (file !== undefined && isUnder(file, path)),
    },
    {
      flag: '--skill',
      values: settings.skill,
      known: ({ suite }) => [suite.skill?.name],
      matches: ({ suite }, value) => isSkill(suite, value),
    },
  ];
  const covers = (place: FilterTarget): boolean =>
    (paths.length === 0 || paths.some((path) => liesAt(place, path))) &&
    (settings.skill.length === 0 || settings.skill.some((value) => isSkill(place, value)));
  return [filters, covers];
}

/** Throws a `SetupError` for each value that matches nothing in the whole project, whatever a change touched. */
export function narrow(project: Project, settings: Settings): Narrowed {
  const paths = settings.paths.map((path) => givenPath(settings, path));
  const [byPlace, covers] = placeFilters(project, settings, paths);
  const problems: Problem[] = [];
  const paired = settings.evals && givenPath(settings, settings.evals);
  const all = casesOf(project).filter(({ suite }) => !paired || suite.path === paired);
  if (paired && all.length === 0) {
    const faults = project.broken.filter(({ path }) => path === paired).flatMap((suite) => suite.problems);
    const suites = project.suites.map(({ path }) => path);
    throw new SetupError(faults.length > 0 ? faults : [unmatched('--evals', paired, suites)]);
  }
  let entries = withAskedBots(all, paths, settings);
  const filters = [...byPlace, ...caseFilters(settings)].filter(({ values }) => values.length > 0);
  for (const { flag, values, matches, known } of filters) {
    const missed = values.filter((value) => !entries.some((entry) => matches(entry, value)));
    problems.push(...missed.map((value) => unmatched(flag, value, entries.flatMap(known))));
    // A filter that matched nothing is skipped from here on, or every later filter would be reported too.
    if (missed.length < values.length) entries = entries.filter((entry) => values.some((v) => matches(entry, v)));
  }
  const takes = (entry: SuiteCase): boolean =>
    (!paired || entry.suite.path === paired) &&
    entry.suite.target?.kind !== 'bot' &&
    filters.every(({ values, matches }) => values.some((value) => matches(entry, value)));
  if (problems.length === 0) return { entries, covers, takes };
  // What was asked for may be in a suite that does not load.
  const faults = project.broken.filter(covers).flatMap((suite) => suite.problems);
  const isTheCause = faults.length > 0 && paths.length + settings.skill.length > 0;
  throw new SetupError(isTheCause ? faults : [...faults, ...problems]);
}

export function hasFilters(settings: Settings): boolean {
  const lists = [settings.paths, settings.skill, ...caseFilters(settings).map((filter) => filter.values)];
  return lists.some((values) => values.length > 0);
}
