import type { CaseFacts } from '../record/case-result.js';
import type { Note, RunRecord } from '../record/run-record.js';
import type { Catalog, Skill } from '../skills/skill.js';
import type { Case, Suite, SystemPrompt } from '../suites/case.js';
import type { InputComparer } from './inputs/compare.js';
import type { Contents } from './inputs/contents.js';
import type { PartName } from './inputs/trial-inputs.js';

/** One case in one mode. */
export interface SelectedCase {
  facts: Omit<CaseFacts, 'column'>;
  suite: Suite;
  case: Case;
  trees: { head: Contents; base?: Contents };
  /** The parts of its inputs that the change made differ. */
  why?: PartName[];
  /** For an edited case: the base's version of it. */
  before?: SelectedCase;
  /** The suite's skill as the base has it, under its old name if it was renamed. */
  baseSkill?: Skill;
  /** In behavior: what the base calls a skill that the case names. */
  baseNameOf?(name: string): string;
  /** In routing: the head's name of each renamed skill that the base arm installs, by its name on the base. */
  renamed?: Map<string, string>;
  /** The base arm's system prompt, where the change moved or renamed the section that the case reads. */
  baseSystem?: SystemPrompt;
  /**
   * In routing: what is installed on each arm. A case that concerns several catalogs gets their union.
   * In behavior: the catalog whose plugin the skill is installed in.
   */
  catalog?: Catalog;
  baseCatalog?: Catalog;
}

/** What a run evaluates, and why. */
export interface Selection {
  cases: SelectedCase[];
  /** How many trials the routing cases have that the change does not select. */
  unselectedRouting?: number;
  skills: Omit<RunRecord['skills'][number], 'digest'>[];
  /** Present where there is a base. */
  comparer?: InputComparer;
  /** The paths of suites, broken ones included, that the change touched or that were asked for. */
  touchedSuites: Set<string>;
  caseChanges: RunRecord['caseChanges'];
  notes: Note[];
}
