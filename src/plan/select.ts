import { SetupError } from '../basics/problem.js';
import { pathOnBase } from '../changes/lineage.js';
import type { Settings } from '../options/schema.js';
import type { Project } from '../suites/case.js';
import { impliesRouting, runsIn, type SuiteCase } from '../suites/suite-case.js';
import { CaseSelector } from './select/case-selector.js';
import { caseChangesOf, changeNotes, explainSkills, heldOutNotes } from './select/explain.js';
import { hasFilters, type Narrowed, narrow } from './select/filters.js';
import { assessImpact, type ChangeToSelect, type Impact } from './select/impact.js';
import { outOfScope } from './select/out-of-scope.js';
import type { SelectedCase, Selection } from './selection.js';

export interface SelectInput {
  head: Project;
  /** Without one, everything within the filters is selected. */
  change?: ChangeToSelect;
  /** With a change, as `withBasePolicy` gives them. */
  settings: Settings;
  /** The base's configuration under the same flags. */
  baseSettings?: Settings;
}

function requireCasesInMode({ entries }: Narrowed, { mode }: Settings, compares: boolean): void {
  if (mode === 'both' || entries.length === 0) return;
  if (entries.some((entry) => runsIn(entry, mode) || (mode === 'routing' && compares && impliesRouting(entry)))) return;
  const needs = mode === 'routing' ? 'says whether a skill should trigger' : 'has a check or a conversation';
  throw SetupError.of('no-match', `--mode ${mode} matches no case.`, `A ${mode} case ${needs}. Try --mode both.`);
}

/** Without this, a misspelt key would switch a case off, and the change would pass with nothing evaluated. */
function refuseEmptiedCases({ entries }: Narrowed, { lineage }: Impact): void {
  const expects = (entry: SuiteCase | undefined): boolean =>
    !!entry && (runsIn(entry, 'routing') || runsIn(entry, 'behavior'));
  const emptied = entries.filter(
    (entry) => !expects(entry) && !entry.case.fault && expects(lineage.cases.get(entry.case)),
  );
  if (emptied.length === 0) return;
  const remedy = 'Run `skill-evals validate` to find a misspelt key, or remove the case.';
  throw new SetupError(
    emptied.map(({ suite, case: { id, file = suite.path, line } }) => {
      const message = `Case ${id} no longer expects anything.`;
      return { level: 'error', code: 'nothing-expected', message, remedy, file, line, caseId: id };
    }),
  );
}

function touchedSuites(head: Project, { covers }: Narrowed, settings: Settings, impact?: Impact): Set<string> {
  const asked = [...head.suites, ...head.broken].filter(covers);
  if (!impact || settings.paths.length > 0) return new Set(asked.map((suite) => suite.path));
  // A change can break a suite through a file that the suite reads.
  const loaded = new Set(impact.base.suites.map((suite) => suite.path));
  const broke = head.broken.filter(({ path, skill }) => loaded.has(pathOnBase(path, skill, impact.lineage.skills)));
  const touched = asked.filter((suite) => impact.touches(suite.path) || broke.some(({ path }) => path === suite.path));
  return new Set(touched.map((suite) => suite.path));
}

function withinScope(cases: SelectedCase[], settings: Settings, impact?: Impact): Pick<Selection, 'cases' | 'notes'> {
  if (!impact || impact.everything || impact.catalogs.size === 0 || settings.routingScope === 'all') {
    return { cases, notes: [] };
  }
  const pool = cases.filter(({ facts }) => facts.mode === 'routing');
  const far = outOfScope(pool, [...impact.catalogs.values()].flat());
  return { cases: cases.filter((selected) => !far.cases.has(selected)), notes: far.notes };
}

function renamedIn({ head, lineage }: Impact): Map<string, string> {
  const names = head.skills.map(({ name, path }) => [lineage.skills.get(path)?.name ?? name, name] as const);
  return new Map(names.filter(([before, now]) => before !== now));
}

/** Which cases run, in which modes, and why. Throws a `SetupError` for a filter that matches nothing. */
export async function select({ head, change, settings, baseSettings }: SelectInput): Promise<Selection> {
  const narrowed = narrow(head, settings);
  requireCasesInMode(narrowed, settings, change !== undefined);
  const impact = change && (await assessImpact(head, change, settings, baseSettings));
  if (impact) refuseEmptiedCases(narrowed, impact);
  const selector = new CaseSelector(head, settings, impact);
  const due = narrowed.entries.flatMap((entry) => selector.select(entry));
  const { cases, notes } = withinScope(due, settings, impact);
  const heldOut = heldOutNotes(selector.heldOut);
  if (
    !impact &&
    cases.length === 0 &&
    (hasFilters(settings) || settings.mode !== 'both') &&
    narrowed.entries.length > 0
  ) {
    const why = heldOut[0]?.message ?? 'None has a check, a conversation or an expectation about triggering.';
    throw SetupError.of('no-match', `No case that the filters match can run. ${why}`, 'Widen the filters.');
  }
  const skills = explainSkills(head, cases, narrowed.covers, impact);
  return {
    cases,
    skills,
    renamed: impact ? renamedIn(impact) : new Map(),
    touchedSuites: touchedSuites(head, narrowed, settings, impact),
    caseChanges: impact ? caseChangesOf(narrowed, impact) : [],
    notes: [...(impact ? changeNotes(skills, narrowed, impact) : []), ...heldOut, ...notes],
  };
}
