import { isDeepStrictEqual } from 'node:util';
import type { Settings } from '../../options/schema.js';
import type { CaseFacts, Mode } from '../../record/case-result.js';
import type { Catalog } from '../../skills/skill.js';
import type { Project } from '../../suites/case.js';
import { impliesRouting, runsIn, type SuiteCase, sectionOf } from '../../suites/suite-case.js';
import type { SelectedCase } from '../selection.js';
import { casePolicyOf } from './base-settings.js';
import { type Edits, editsOf } from './edits.js';
import type { Impact } from './impact.js';
import { Catalogs, triggerOf } from './routing-catalogs.js';

/** A case of the head, with what the change did to it. */
interface CandidateCase extends SuiteCase {
  before?: SuiteCase;
  edits?: Edits;
}

/** Decides, one case at a time, in which modes it runs and with what on each arm. */
export class CaseSelector {
  /** Routing cases that would have run, and cannot since no catalog has the skill that they are about. */
  readonly heldOut: SuiteCase[] = [];
  private readonly catalogs: Catalogs;
  private readonly baseCatalogs: Catalogs;

  constructor(
    head: Project,
    private readonly settings: Settings,
    private readonly impact: Impact | undefined,
  ) {
    this.catalogs = new Catalogs(head.catalogs);
    this.baseCatalogs = new Catalogs(impact?.base.catalogs ?? []);
  }

  select(entry: SuiteCase): SelectedCase[] {
    const { impact, settings } = this;
    const candidate = {
      ...entry,
      before: impact?.lineage.cases.get(entry.case),
      edits: impact && editsOf(entry, impact),
    };
    return [
      settings.mode === 'behavior' ? undefined : this.routing(candidate),
      settings.mode === 'routing' ? undefined : this.behavior(candidate),
    ].filter((selected) => selected !== undefined);
  }

  /** Whether the case runs even if its skill is unchanged. A target's always do: no diff shows its changes. */
  private isDue({ suite, edits }: CandidateCase, mode: Mode): boolean {
    if (!edits || this.impact?.everything || suite.target) return true;
    return edits[mode] || edits.policy;
  }

  private routing(candidate: CandidateCase): SelectedCase | undefined {
    const implied = !runsIn(candidate, 'routing');
    const compares = this.impact !== undefined && (this.settings.gate ?? 'regression') === 'regression';
    if (implied && !(compares && impliesRouting(candidate))) return undefined;
    const concerned = this.catalogs.concerning(candidate);
    const changed = concerned.filter((catalog) => this.impact?.catalogs.has(catalog));
    // An implied case can fail only as a regression, so it runs only when a catalog's listing changed.
    const due = !implied && this.isDue(candidate, 'routing');
    if (concerned.length === 0 && !implied && (due || this.impact?.catalogs.size || this.skillChanged(candidate))) {
      this.heldOut.push(candidate);
    }
    const installed = due ? concerned : changed;
    const catalog = this.catalogs.join(installed);
    if (!catalog) return undefined;
    const baseCatalog = this.baseCatalogFor(candidate, installed);
    if (implied && !baseCatalog) return undefined;
    const selected = this.describe(candidate, 'routing', baseCatalog !== undefined);
    const facts = { ...selected.facts, catalog: catalog.name, trigger: triggerOf(candidate), implied };
    return { ...selected, facts, catalog, baseCatalog };
  }

  /** Undefined where the base has nothing to compare with: no such catalog, or one that lacks the case's skill. */
  private baseCatalogFor(entry: SuiteCase, installed: Catalog[]): Catalog | undefined {
    const lineage = this.impact?.lineage;
    const before = [...new Set(installed.flatMap((catalog) => lineage?.catalogs.get(catalog) ?? []))];
    const { expect, skill: name } = triggerOf(entry);
    const own = entry.suite.skill;
    if (own && !lineage?.skills.has(own.path)) return undefined;
    const members = (catalog: Catalog): Catalog['skills'] => catalog.skills;
    const about = name === own?.name ? own : installed.flatMap(members).find((skill) => skill.name === name);
    const holding = this.baseCatalogs.holding(about && lineage?.skills.get(about.path));
    const comparable = expect === 'none' || before.some((catalog) => holding.includes(catalog));
    return comparable ? this.baseCatalogs.join(before) : undefined;
  }

  private skillChanged({ suite }: SuiteCase): boolean {
    return suite.skill !== undefined && !!this.impact?.skills.has(suite.skill.path);
  }

  private behavior(candidate: CandidateCase): SelectedCase | undefined {
    if (!runsIn(candidate, 'behavior')) return undefined;
    const { suite, before, case: each } = candidate;
    const [section, baseSection] = [sectionOf(candidate), before && sectionOf(before)];
    const moved = !isDeepStrictEqual(section, baseSection);
    const touched = moved || this.skillChanged(candidate) || (section && this.impact?.touches(section.file));
    if (!touched && !this.isDue(candidate, 'behavior')) return undefined;
    const selected = this.describe(candidate, 'behavior', !suite.target && this.baseCanRun(candidate));
    if (each.fault) selected.facts.fault = { message: each.fault, onBase: this.hasSameFault(candidate) };
    if (moved && baseSection && each.system && 'section' in each.system) {
      selected.baseSystem = { ...each.system, section: baseSection };
    }
    return selected;
  }

  private baseCanRun(candidate: CandidateCase): boolean {
    const { suite, before, case: each } = candidate;
    if (sectionOf(candidate)) return before !== undefined && sectionOf(before) !== undefined && !before.case.fault;
    if (each.system || !suite.skill) return before !== undefined;
    return !!this.impact?.lineage.skills.has(suite.skill.path);
  }

  /** A fault's message holds paths, so allow for the skill having moved. */
  private hasSameFault({ suite, before, case: { fault } }: CandidateCase): boolean {
    const [now, then] = [suite.skill?.path ?? '', before?.suite.skill?.path ?? ''];
    return fault === before?.case.fault || fault === before?.case.fault?.replaceAll(then, () => now);
  }

  private describe(candidate: CandidateCase, mode: Mode, comparable: boolean): SelectedCase {
    const { suite, before, edits, case: each } = candidate;
    const { trials, ...policy } = casePolicyOf((before ?? candidate).case);
    let change: CaseFacts['change'] = 'new';
    if (comparable && edits) change = edits[mode] ? 'edited' : 'unchanged';
    const facts = {
      skill: suite.skill?.name ?? null,
      skillPath: suite.skill?.path ?? null,
      suite: suite.path,
      file: each.file ?? suite.path,
      line: each.line,
      id: each.id,
      mode,
      prompt: each.prompt,
      implied: false,
      change,
      comparable,
      plannedTrials: this.settings.repeat ?? this.settings.trials ?? trials ?? 1,
      ...policy,
    };
    return { facts, suite, case: each, baseSkill: suite.skill && this.impact?.lineage.skills.get(suite.skill.path) };
  }
}
