import { memoize } from '../../basics/memoize.js';
import type { Mode } from '../../record/case-result.js';
import type { Catalog } from '../../skills/skill.js';
import type { Case } from '../../suites/case.js';
import { runsIn, type SuiteCase, sectionOf } from '../../suites/suite-case.js';
import type { Contents } from '../inputs/contents.js';
import { ARM_PARTS, CASE_PARTS, type PartName, type TrialInputs, trialInputs } from '../inputs/trial-inputs.js';
import type { SelectedCase } from '../selection.js';
import { isPolicyEdited } from './base-settings.js';
import { CaseBuilder } from './case-builder.js';
import type { Impact } from './impact.js';
import { expectsRival } from './renames.js';

const isOfCatalog = (part: PartName): boolean => part === 'listing' || part === 'plugin';
/** Of an arm's files, only the listing, the plugin and what lies in the workspace can change a routing decision. */
const steersRouting = (part: PartName): boolean => isOfCatalog(part) || part === 'used';

/** Selects the cases whose inputs differ between the base and the head, or all of them where there is no base. */
export class CaseSelector {
  readonly builder: CaseBuilder;
  /** Routing cases that would have run, and cannot since no catalog has the skill that they are about. */
  readonly heldOut: SuiteCase[] = [];
  /** The head's cases that differ from their selves on the base. */
  readonly edited = new Set<Case>();
  /** The base's versions of removed and edited cases, where the change also touches what they test. */
  readonly formerCases: SelectedCase[] = [];
  /** The facts of each routing case that counts towards accuracy, whether it is selected or not. */
  readonly scored = new Map<Case, SelectedCase['facts']>();
  private readonly modes: Mode[];
  /** Whether a union has each skill of one of its catalogs, in that catalog's plugin. */
  private readonly shows = memoize((union: Catalog) => {
    const skills = new Set(union.skills);
    return memoize(({ skills: own, plugins }: Catalog) =>
      own.every((skill) => skills.has(skill) && union.plugins?.get(skill.path) === plugins?.get(skill.path)),
    );
  });

  constructor(
    head: Contents,
    private readonly impact: Impact | undefined,
  ) {
    this.builder = new CaseBuilder(head, impact);
    this.modes = head.settings.mode === 'both' ? ['routing', 'behavior'] : [head.settings.mode];
  }

  select(entry: SuiteCase): SelectedCase[] {
    const { impact } = this;
    return this.modes.flatMap((mode) => {
      const concerned = mode === 'routing' ? this.builder.concerning(entry) : [];
      if (mode === 'routing' && concerned.length === 0 && runsIn(entry, mode) && this.wouldRun(entry)) {
        this.heldOut.push(entry);
      }
      const selected = this.builder.current(entry, mode, concerned);
      if (mode === 'routing' && selected && !selected.facts.implied && selected.facts.purpose !== 'capability') {
        this.scored.set(entry.case, selected.facts);
      }
      const due = impact ? this.compare(entry, mode, selected, impact) : selected;
      const other = impact && selected && this.inOtherPlugin(selected, due, concerned, impact);
      return [due ?? [], other ?? []].flat();
    });
  }

  /**
   * A case always has what a run with no base would install. Where that hides a plugin that the change edits, as when
   * two have one skill, the case also runs in that plugin.
   */
  private inOtherPlugin(
    usual: SelectedCase,
    due: SelectedCase | undefined,
    concerned: Catalog[],
    impact: Impact,
  ): SelectedCase | undefined {
    const { facts, suite } = usual;
    const plugins = facts.mode === 'behavior' && this.builder.otherPluginOf(suite.skill);
    const changed = concerned.filter((catalog) => impact.catalogs.has(catalog));
    const isShown = (catalog: Catalog): boolean => !!usual.catalog && this.shows(usual.catalog)(catalog);
    const isCovered = () =>
      changed.length === concerned.length || (due?.why?.some(isOfCatalog) && changed.every(isShown));
    const other = plugins
      ? { ...usual, ...plugins }
      : changed.length > 0 && !isCovered() && this.builder.current(usual, 'routing', changed);
    const why = other ? this.armParts(other, impact).filter(isOfCatalog) : [];
    if (!other || why.length === 0) return undefined;
    const own = {
      id: `${facts.id}@${other.catalog?.name}`,
      change: facts.change,
      inOtherPlugin: true,
      sameArms: undefined,
    };
    return { ...other, why, before: usual.before, facts: { ...other.facts, ...own } };
  }

  /** A case of the base that the head lacks. */
  selectRemoved(before: SuiteCase): void {
    for (const mode of this.modes) this.keepFormer(this.builder.former(before, mode));
  }

  private compare(
    entry: SuiteCase,
    mode: Mode,
    now: SelectedCase | undefined,
    impact: Impact,
  ): SelectedCase | undefined {
    const before = impact.lineage.cases.get(entry.case);
    const then = before && this.builder.former(before, mode, entry);
    const hasNewPolicy = before && isPolicyEdited(entry, before);
    const [head, base] = [now && trialInputs(now, 'head'), then && trialInputs(then, 'base')];
    const edits = head && base ? impact.comparer.differing(CASE_PARTS, head, base) : [];
    const isEdited =
      edits.length > 0 ||
      expectsRival(now, then) ||
      now?.suite.skill !== then?.suite.skill ||
      now?.facts.implied !== then?.facts.implied;
    const isWrittenEdit = isEdited && before && (runsIn(entry, mode) || runsIn(before, mode));
    const cameOrWent = before && runsIn(entry, mode) !== runsIn(before, mode);
    if (hasNewPolicy || cameOrWent || (isWrittenEdit && now && then)) this.edited.add(entry.case);
    if (isEdited) this.keepFormer(then);
    if (!now) return undefined;

    const arms = this.armParts(now, impact);
    const isSelf = then !== undefined && (now.facts.implied || !then.facts.implied);
    const { comparable, implied } = now.facts;
    const borrowed = comparable && then && base ? this.borrowedParts(now, base, impact) : [];
    // Only the real base can excuse a failure. Where the base arm is less than that, the case is judged as edited.
    const hasMovedHooks = mode === 'behavior' && !!now.suite.hooks && now.suite.skill?.path !== now.baseSkill?.path;
    const isAsOnBase = !isEdited && borrowed.length === 0 && !hasMovedHooks;
    if (comparable && isSelf) now.facts.change = isAsOnBase ? 'unchanged' : 'edited';
    arms.push(...borrowed.filter((part) => !arms.includes(part)));
    const differ = mode === 'routing' ? arms.some(steersRouting) : arms.length > 0;
    if (comparable && !differ && !impact.agents) now.facts.sameArms = true;
    if (now.facts.change === 'edited') now.before = then;
    else if (!comparable) this.excuseCopy(now, impact);
    // An implied case can fail only as a regression, so it runs only when the arms could route differently.
    if (implied) return impact.agents || differ ? { ...now, why: arms.filter(steersRouting) } : undefined;
    // What the base cannot be compared on is compared with what the base had.
    const moved = !comparable && head && base ? impact.comparer.differing(ARM_PARTS, head, base) : [];
    const why: SelectedCase['why'] = [...edits, ...arms, ...moved];
    if (!isSelf || isEdited || hasNewPolicy || now.facts.fault?.onBase === false) why.push('asked');
    // No diff shows a target's changes.
    const isDue =
      why.length > 0 || impact.agents || this.builder.isTarget(entry) || this.hasChangedSection(entry, impact);
    return isDue ? { ...now, why: [...new Set(why)] } : undefined;
  }

  /** A copied case has no base arm. Like an edited one, it is excused if it failed as the base has it. */
  private excuseCopy(now: SelectedCase, { lineage }: Impact): void {
    const original = lineage.originals.get(now.case);
    const then = original && this.builder.former(original, now.facts.mode);
    if (!then?.facts.comparable || then.facts.implied || then.facts.fault) return;
    now.facts.change = 'edited';
    now.before = then;
  }

  /** The parts in which a case's two arms differ. */
  private armParts(selected: SelectedCase, { comparer }: Impact): PartName[] {
    if (!selected.facts.comparable) return [];
    return comparer.differing(ARM_PARTS, trialInputs(selected, 'head'), trialInputs(selected, 'base'));
  }

  /** The parts in which a case's base arm is not the base's own, as when it borrows a file that the base has under another name. */
  private borrowedParts(now: SelectedCase, onBase: TrialInputs, { comparer }: Impact): PartName[] {
    return comparer.differing(
      now.facts.mode === 'routing' ? ['used'] : ['used', 'plugin'],
      trialInputs(now, 'base'),
      onBase,
    );
  }

  private keepFormer(former: SelectedCase | undefined): void {
    const { impact } = this;
    if (!impact || !former?.facts.comparable || former.facts.fault || former.facts.purpose === 'capability') return;
    if (impact.trees.head.settings.gate === 'off') return;
    const arms = this.armParts(former, impact);
    if (impact.agents || (former.facts.implied ? arms.some(steersRouting) : arms.length > 0)) {
      this.formerCases.push({ ...former, why: arms });
    }
  }

  /** A case that has its skill's text as a system prompt runs on any change to that skill or file. */
  private hasChangedSection(entry: SuiteCase, { skills, touches }: Impact): boolean {
    const file = sectionOf(entry)?.file;
    return entry.case.system !== undefined && (skills.has(entry.suite.skill?.path ?? '') || (!!file && touches(file)));
  }

  private wouldRun({ suite, case: each }: SuiteCase): boolean {
    const { impact } = this;
    if (!impact || impact.agents || impact.sharedChanged || impact.catalogs.size > 0) return true;
    return !impact.lineage.cases.has(each) || impact.touches(suite.path) || impact.skills.has(suite.skill?.path ?? '');
  }
}
