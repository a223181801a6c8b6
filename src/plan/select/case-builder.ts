import { isDeepStrictEqual } from 'node:util';
import { usesCheckout } from '../../agents/targets/command-agent.js';
import { memoize } from '../../basics/memoize.js';
import type { CaseFacts, Mode } from '../../record/case-result.js';
import { type Catalog, callsByName, type Skill } from '../../skills/skill.js';
import type { Case, Section, Suite } from '../../suites/case.js';
import { forRouting, impliesRouting, runsIn, type SuiteCase, sectionOf } from '../../suites/suite-case.js';
import type { Contents } from '../inputs/contents.js';
import { firstCatalogsIn } from '../inputs/plugin-contents.js';
import type { SelectedCase } from '../selection.js';
import { casePolicyOf } from './base-settings.js';
import { differsFor, type Impact } from './impact.js';
import { siblingNameOn } from './renames.js';
import { Catalogs, triggerOf } from './routing-catalogs.js';

type Plugins = Pick<SelectedCase, 'catalog' | 'baseCatalog'>;

/** Says what a case has on each arm, whether the head holds it or only the base does. */
export class CaseBuilder {
  private readonly catalogs: Catalogs;
  private readonly baseCatalogs: Catalogs;
  /** The head's skills, by their paths on the base. */
  private readonly successors = new Map<string, Skill>();
  /** Where each suite of the base now takes its section from. */
  private readonly sections = new Map<Suite, Section>();
  private readonly usesCheckout: boolean;
  private readonly onHead = memoize((suite: Suite): Suite => ({ ...suite, skill: this.successorOf(suite.skill) }));

  constructor(
    private readonly head: Contents,
    private readonly impact: Impact | undefined,
  ) {
    this.catalogs = new Catalogs(head.project.catalogs);
    this.baseCatalogs = new Catalogs(impact?.base.catalogs ?? []);
    for (const skill of head.project.skills) {
      const before = impact?.lineage.skills.get(skill.path);
      if (before) this.successors.set(before.path, skill);
    }
    for (const [now, before] of impact?.lineage.cases ?? []) {
      const section = sectionOf({ case: now });
      if (section) this.sections.set(before.suite, section);
    }
    this.usesCheckout = usesCheckout(head.settings);
  }

  /** Undefined where the case does not run in this mode. `installed` is for routing. */
  current(entry: SuiteCase, mode: Mode, installed: Catalog[]): SelectedCase | undefined {
    const before = this.impact?.lineage.cases.get(entry.case);
    return mode === 'routing' ? this.routing(entry, before, installed) : this.behavior(entry, before);
  }

  /** The base's version of a case, put to the head's skill. Undefined where that skill was deleted, and no other has the case. */
  former(before: SuiteCase, mode: Mode, now?: SuiteCase): SelectedCase | undefined {
    const followed = this.onHead(before.suite);
    const isOrphan = before.suite.skill && !followed.skill && now && isForAnySkill(now, before);
    // A routing case that names no skill is about its suite's.
    const { trigger } = before.case;
    const goesOn = isOrphan && (mode === 'behavior' || (trigger?.expect === 'fire' && trigger.skill));
    const suite = goesOn ? { ...followed, skill: now.suite.skill } : followed;
    if (before.suite.skill && !suite.skill) return undefined;
    const entry = { suite, case: this.followed(before, now) };
    const selected =
      mode === 'routing' ? this.routing(entry, before, this.concerning(entry)) : this.behavior(entry, before);
    if (!selected) return undefined;
    const former = now ? ('edited' as const) : ('removed' as const);
    const facts = { ...selected.facts, id: `${before.case.id}@base`, former, change: 'unchanged' as const };
    return { ...selected, facts, baseSkill: before.suite.skill };
  }

  /** The catalogs in which a case could fail. */
  concerning(entry: SuiteCase): Catalog[] {
    return this.catalogs.concerning(entry);
  }

  /** The skill that a case has on the base arm. One that is now counted for a new skill keeps the one that it had. */
  private baseSkillOf(entry: SuiteCase, before: SuiteCase | undefined): Skill | undefined {
    const { skill } = entry.suite;
    if (!skill) return undefined;
    const kept = before && isForAnySkill(entry, before) ? before.suite.skill : undefined;
    return this.impact?.lineage.skills.get(skill.path) ?? kept;
  }

  /** Of several plugins that have a skill, behavior takes the first, as a run with no base does. */
  private pluginsOf({ suite: { skill }, baseSkill: onBase }: SelectedCase): Plugins {
    const { impact } = this;
    const catalog = skill && firstCatalogsIn(this.head).get(skill.path);
    if (!impact || !onBase) return { catalog };
    return {
      catalog,
      baseCatalog: this.onBase(catalog, onBase) ?? firstCatalogsIn(impact.trees.base).get(onBase.path),
    };
  }

  /** The first plugin of a skill in which the change edits what it depends on, unless behavior takes that one anyway. */
  readonly otherPluginOf = memoize((skill: Skill | undefined): Plugins | undefined => {
    const { impact } = this;
    const holding = this.catalogs.holding(skill);
    const onBase = skill && impact?.lineage.skills.get(skill.path);
    if (!impact || !onBase || holding.length < 2) return undefined;
    const edited = holding
      .map((catalog) => ({ catalog, baseCatalog: this.onBase(catalog, onBase) }))
      .find(({ catalog, baseCatalog }) => baseCatalog && differsFor(skill, catalog, baseCatalog, impact));
    return edited?.catalog === holding[0] ? undefined : edited;
  });

  /** A catalog's self on the base, if that has the skill. */
  private onBase(catalog: Catalog | undefined, skill: Skill): Catalog | undefined {
    const before = catalog && this.impact?.lineage.catalogs.get(catalog);
    return this.baseCatalogs.holding(skill).find((each) => each === before);
  }

  /** Whether the case is put to a program or a service, of which there is none on the base. */
  isTarget({ suite }: SuiteCase): boolean {
    return suite.target !== undefined || this.usesCheckout;
  }

  successorOf(skill: Skill | undefined): Skill | undefined {
    return skill && this.successors.get(skill.path);
  }

  /** A case of the base, about the head's name for its skill and the head's place for its section. */
  private followed(entry: SuiteCase, now?: SuiteCase): Case {
    const { suite, case: before } = entry;
    const { trigger, system } = before;
    const name = trigger?.expect === 'fire' ? trigger.skill : undefined;
    const installed = name === undefined ? undefined : this.baseCatalogs.join(this.baseCatalogs.concerning(entry));
    const skill = this.successorOf(installed?.skills.find((each) => each.name === name));
    const base = { contents: this.impact?.trees.base ?? this.head, skill: suite.skill };
    const head = { contents: this.head, skill: this.successorOf(suite.skill) };
    const section = now ? sectionOf(now) : this.sections.get(suite);
    return {
      ...before,
      siblings: before.siblings?.map((each) => siblingNameOn(each, base, head, (meant) => this.successorOf(meant))),
      trigger: skill ? { expect: 'fire', skill: skill.name, path: skill.path } : trigger,
      system: system && 'section' in system && section ? { ...system, section } : system,
    };
  }

  private routing(entry: SuiteCase, before: SuiteCase | undefined, installed: Catalog[]): SelectedCase | undefined {
    const implied = !runsIn(entry, 'routing');
    const compares = this.impact !== undefined && (this.head.settings.gate ?? 'regression') === 'regression';
    if (implied && !(compares && (impliesRouting(entry) || this.stopsFiring(entry)))) return undefined;
    const catalog = this.catalogs.join(installed);
    if (!catalog) return undefined;
    const baseCatalog = this.baseCatalogFor(entry, this.baseSkillOf(entry, before), installed);
    if (implied && !baseCatalog) return undefined;
    const selected = this.describe(entry, before, 'routing', baseCatalog !== undefined);
    const { fault } = forRouting(entry);
    // A case that also runs in behavior is errored there, and its files may be for that alone.
    const isLeftToBehavior = runsIn(entry, 'behavior') && (!this.impact || this.hadFault(entry, before));
    if (fault && !isLeftToBehavior) selected.facts.fault = { message: fault, onBase: this.hadFault(entry, before) };
    const facts = { ...selected.facts, catalog: catalog.name, trigger: triggerOf(entry), implied };
    return { ...selected, facts, catalog, baseCatalog, renamed: baseCatalog && this.renamesIn(baseCatalog) };
  }

  private readonly renamesIn = memoize(({ skills }: Catalog): Map<string, string> => {
    const names = skills.map((skill) => [skill.name, this.successorOf(skill)?.name ?? skill.name] as const);
    return new Map(names.filter(([before, now]) => before !== now));
  });

  /** Whether the change leaves the case's skill for users to call, and the case does not call it. */
  private stopsFiring(entry: SuiteCase): boolean {
    const { skill } = entry.suite;
    const before = skill && this.impact?.lineage.skills.get(skill.path);
    if (!skill || !before || callsByName(entry.case.prompt, skill)) return false;
    return impliesRouting({ ...entry, suite: { ...entry.suite, skill: before } });
  }

  /** Undefined where the base has nothing to compare with: no such catalog, or none that has the case's skill. */
  private baseCatalogFor(entry: SuiteCase, onBase: Skill | undefined, installed: Catalog[]): Catalog | undefined {
    const lineage = this.impact?.lineage;
    const before = [...new Set(installed.flatMap((catalog) => lineage?.catalogs.get(catalog) ?? []))];
    const { expect, skill: name } = triggerOf(entry);
    const own = entry.suite.skill;
    if (own && !onBase) return undefined;
    if (expect === 'none') return this.baseCatalogs.join(before);
    const members = (catalog: Catalog): Catalog['skills'] => catalog.skills;
    const about = name === own?.name ? own : installed.flatMap(members).find((skill) => skill.name === name);
    const holding = this.baseCatalogs.holding(about && lineage?.skills.get(about.path));
    if (holding.length === 0) return undefined;
    const same = before.filter((catalog) => holding.includes(catalog));
    const withOwn = this.baseCatalogs.holding(onBase);
    // A skill that moves to another plugin is compared with what its users had.
    const catalogs = [...(same.length > 0 ? same : holding), ...before.filter((each) => withOwn.includes(each))];
    return this.baseCatalogs.join([...new Set(catalogs)]);
  }

  private behavior(entry: SuiteCase, before: SuiteCase | undefined): SelectedCase | undefined {
    if (!runsIn(entry, 'behavior')) return undefined;
    const { suite, case: each } = entry;
    // The skill counts as deleted, and would only fail for want of its plugin.
    const isUnlisted = suite.skill && this.impact?.unlisted.has(suite.skill) && !testsOthersToo(entry);
    if (isUnlisted && !each.system && !this.isTarget(entry)) return undefined;
    const selected = this.describe(entry, before, 'behavior', !this.isTarget(entry) && this.baseCanRun(entry, before));
    if (each.fault) selected.facts.fault = { message: each.fault, onBase: this.hadFault(entry, before) };
    Object.assign(selected, this.pluginsOf(selected));
    const { impact } = this;
    if (impact) {
      const head = { contents: this.head, skill: suite.skill };
      const base = { contents: impact.trees.base, skill: selected.baseSkill };
      selected.baseNameOf = (name) => siblingNameOn(name, head, base, ({ path }) => impact.lineage.skills.get(path));
    }
    const section = before && sectionOf(before);
    if (section && each.system && 'section' in each.system && !isDeepStrictEqual(section, each.system.section)) {
      selected.baseSystem = { ...each.system, section };
    }
    return selected;
  }

  private hadFault(entry: SuiteCase, before: SuiteCase | undefined): boolean {
    return hasSameFault(entry, before ?? this.impact?.lineage.originals.get(entry.case));
  }

  private baseCanRun(entry: SuiteCase, before: SuiteCase | undefined): boolean {
    const { suite, case: each } = entry;
    if (sectionOf(entry)) return before !== undefined && sectionOf(before) !== undefined && !before.case.fault;
    if (each.system || !suite.skill) return before !== undefined;
    return this.baseSkillOf(entry, before) !== undefined;
  }

  private describe(entry: SuiteCase, before: SuiteCase | undefined, mode: Mode, comparable: boolean): SelectedCase {
    const { suite, case: each } = entry;
    const { settings } = this.head;
    const { trials, ...policy } = casePolicyOf((before ?? entry).case);
    const { severity, purpose } = each;
    const facts: Omit<CaseFacts, 'column'> = {
      skill: suite.skill?.name ?? null,
      skillPath: suite.skill?.path ?? null,
      suite: suite.path,
      file: each.file ?? suite.path,
      line: each.line,
      id: each.id,
      ...nameOf(each),
      mode,
      prompt: each.prompt,
      implied: false,
      change: 'new',
      comparable,
      plannedTrials: settings.repeat ?? settings.trials ?? trials ?? 1,
      ...policy,
      ...((severity !== policy.severity || purpose !== policy.purpose) && { proposed: { severity, purpose } }),
    };
    const baseSkill = this.baseSkillOf(entry, before);
    return { facts, suite, case: each, trees: this.impact?.trees ?? { head: this.head }, baseSkill };
  }
}

/** A prompt that is sent as written is for whichever installed skill takes it. The one that it is counted for may be a guess. */
function isForAnySkill(now: SuiteCase, before: SuiteCase): boolean {
  return [now, before].some((entry) => entry.case.verbatim);
}

/** Whether a case is put to several skills alike, and its suite's path does not single out the one that it is counted for. */
function testsOthersToo({ suite, case: { verbatim, siblings = [] } }: SuiteCase): boolean {
  return !!verbatim && siblings.length > 0 && !suite.path.split('/').includes(suite.skill?.name ?? '');
}

function nameOf({ id, name: given, raw = {} }: Case): { name?: string } {
  const name = [given, raw.name, raw.eval_name, raw.title].find((each) => typeof each === 'string' && each.trim());
  return typeof name === 'string' && name.trim() !== id ? { name: name.trim() } : {};
}

/** A fault's message holds paths, so allow for the skill having moved. */
function hasSameFault({ suite, case: { fault } }: SuiteCase, before: SuiteCase | undefined): boolean {
  const [now, then] = [suite.skill?.path ?? '', before?.suite.skill?.path ?? ''];
  return fault === before?.case.fault || fault === before?.case.fault?.replaceAll(then, () => now);
}
