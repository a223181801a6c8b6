import { SetupError } from '../basics/problem.js';
import { pathOnBase } from '../changes/lineage.js';
import { underGlobs } from '../files/globs.js';
import type { Settings } from '../options/schema.js';
import type { Project } from '../suites/case.js';
import { impliesRouting, runsIn, type SuiteCase } from '../suites/suite-case.js';
import { droppedCase } from './faults.js';
import type { Contents } from './inputs/contents.js';
import { CaseSelector } from './select/case-selector.js';
import { droppedIn } from './select/dropped.js';
import { caseChangesOf, changeNotes, explainSkills, heldOutNotes } from './select/explain.js';
import { hasFilters, type Narrowed, narrow } from './select/filters.js';
import { assessImpact, type Impact } from './select/impact.js';
import { outOfScope } from './select/out-of-scope.js';
import type { SelectedCase, Selection } from './selection.js';

export interface SelectInput {
  /** With a change, its settings are those that judge the change. */
  head: Contents;
  /** Without one, everything within the filters is selected. */
  change?: {
    files: string[];
    base: Contents;
    /** The head's own `exclude`. */
    exclude: string[];
  };
}

function requireCasesInMode(
  { entries, covers }: Narrowed,
  { project, settings: { mode } }: Contents,
  compares: boolean,
): void {
  if (mode === 'both' || entries.length === 0) return;
  if (entries.some((entry) => runsIn(entry, mode) || (mode === 'routing' && compares && impliesRouting(entry)))) return;
  // The cases that were meant may be in a suite that does not load.
  const faults = project.broken
    .filter((suite) => covers(suite) && !suite.unsupported)
    .flatMap((suite) => suite.problems);
  if (faults.length > 0) throw new SetupError(faults);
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

function unselectedRouting({ scored }: CaseSelector, cases: SelectedCase[]): number {
  const run = new Set(cases.filter(({ facts }) => facts.mode === 'routing').map((each) => each.case));
  return [...scored].reduce((trials, [each, facts]) => trials + (run.has(each) ? 0 : facts.plannedTrials), 0);
}

function withinScope(cases: SelectedCase[], settings: Settings, impact?: Impact): Pick<Selection, 'cases' | 'notes'> {
  if (
    !impact ||
    impact.agents ||
    impact.sharedChanged ||
    impact.catalogs.size === 0 ||
    settings.routingScope === 'all'
  ) {
    return { cases, notes: [] };
  }
  const pool = cases.filter(({ facts }) => facts.mode === 'routing');
  const far = outOfScope(pool, [...impact.catalogs.values()].flat());
  return { cases: cases.filter((selected) => !far.cases.has(selected)), notes: far.notes };
}

/** Which cases run, in which modes, and why. Throws a `SetupError` for a filter that matches nothing. */
export function select({ head: contents, change }: SelectInput): Selection {
  const { project: head, settings } = contents;
  const narrowed = narrow(head, settings);
  requireCasesInMode(narrowed, contents, change !== undefined);
  const impact = change && assessImpact({ head: contents, base: change.base }, change.files);
  if (impact) refuseEmptiedCases(narrowed, impact);
  const selector = new CaseSelector(contents, impact);
  const { builder } = selector;
  const due = narrowed.entries.flatMap((entry) => selector.select(entry));
  const isAskedFor = ({ suite, case: each }: SuiteCase): boolean =>
    narrowed.takes({ suite: { ...suite, skill: builder.successorOf(suite.skill) ?? suite.skill }, case: each });
  const dropped = (
    impact ? droppedIn(impact, (skill) => builder.successorOf(skill), underGlobs(change.exclude)) : []
  ).filter(({ cases }) => cases.length === 0 || cases.some(isAskedFor));
  const lost = new Set(dropped.flatMap(({ cases }) => cases.map((entry) => entry.case)));
  const removed = impact?.lineage.removedCases.filter((entry) => !lost.has(entry.case) && isAskedFor(entry)) ?? [];
  for (const entry of removed) selector.selectRemoved(entry);
  const { cases, notes } = withinScope([...due, ...selector.formerCases], settings, impact);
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
    cases: [...cases, ...dropped.map((each) => droppedCase(each, contents))],
    unselectedRouting: unselectedRouting(selector, cases),
    skills,
    comparer: impact?.comparer,
    touchedSuites: touchedSuites(head, narrowed, settings, impact),
    caseChanges: caseChangesOf(
      removed,
      narrowed.entries.filter((entry) => selector.edited.has(entry.case)),
    ),
    notes: [...(impact ? changeNotes(skills, narrowed, impact) : []), ...heldOut, ...notes],
  };
}
