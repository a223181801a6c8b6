import { type Lineage, traceLineage } from '../../changes/lineage.js';
import { type Catalog, listingOf, type Skill } from '../../skills/skill.js';
import type { Project } from '../../suites/case.js';
import { InputComparer, touchedBy } from '../inputs/compare.js';
import type { Contents } from '../inputs/contents.js';
import { forCatalog, forSkill } from '../inputs/installation.js';
import { pluginOfSkill } from '../inputs/plugin-contents.js';
import { armChange } from './base-settings.js';
import { Catalogs } from './routing-catalogs.js';

export type SkillChange = 'added' | 'renamed' | 'listing' | 'content';

/** What a change does to a project. */
export interface Impact {
  head: Project;
  base: Project;
  trees: { head: Contents; base: Contents };
  lineage: Lineage;
  comparer: InputComparer;
  /** The changed files. */
  files: string[];
  /** Whether a file or folder holds a change. */
  touches(path: string): boolean;
  /** How the arms' agents or models differ, if they do. */
  agents?: string;
  /** By the skill's path. */
  skills: Map<string, SkillChange>;
  /** The catalogs whose listing changed, each with its skills that came, went or read differently, on either side. */
  catalogs: Map<Catalog, Skill[]>;
  /** The head's skills that the change takes out of their plugins, and leaves in the tree. */
  unlisted: Set<Skill>;
  sharedChanged: boolean;
}

function skillChanges({ head, base }: Impact['trees'], lineage: Lineage, comparer: InputComparer): Impact['skills'] {
  const changeOf = (skill: Skill, before: Skill | undefined): SkillChange | undefined => {
    if (!before) return 'added';
    if (before.name !== skill.name) return 'renamed';
    if (listingOf(before) !== listingOf(skill)) return 'listing';
    const [now, then] = [pluginOfSkill(head, skill), pluginOfSkill(base, before)];
    const isSame =
      comparer.sameFiles(head.ofSkill(skill), base.ofSkill(before)) &&
      comparer.sameFiles(head.namedBy(skill), base.namedBy(before)) &&
      (!now || !then || comparer.sameFiles(now.usedBy(skill.path), then.usedBy(before.path)));
    return isSame ? undefined : 'content';
  };
  return new Map(
    head.project.skills.flatMap((skill) => {
      const change = changeOf(skill, lineage.skills.get(skill.path));
      return change ? [[skill.path, change] as const] : [];
    }),
  );
}

function catalogChanges(
  { head, base }: Impact['trees'],
  lineage: Lineage,
  comparer: InputComparer,
): Impact['catalogs'] {
  const onlyIn = (these: Skill[], others: Skill[]): Skill[] => {
    const listed = new Set(others.map(listingOf));
    return these.filter((skill) => !listed.has(listingOf(skill)));
  };
  const changes = head.project.catalogs.map((catalog) => {
    const [now, then] = [forCatalog(head)(catalog), forCatalog(base)(lineage.catalogs.get(catalog))];
    // A plugin's hooks and servers bear on every prompt.
    const before = comparer.samePart(now.part, then.part) ? then.skills : [];
    return [catalog, [...onlyIn(catalog.skills, before), ...onlyIn(before, catalog.skills)]] as [Catalog, Skill[]];
  });
  return new Map(changes.filter(([, skills]) => skills.length > 0));
}

function unlistedSkills(head: Project, base: Project, lineage: Lineage): Set<Skill> {
  const [now, then] = [new Catalogs(head.catalogs), new Catalogs(base.catalogs)];
  const published = new Set(head.catalogs.flatMap(({ manifest }) => manifest ?? []));
  const isUnlisted = (skill: Skill): boolean => {
    const before = lineage.skills.get(skill.path);
    const [has, had] = [now.holding(skill), then.holding(before).flatMap(({ manifest }) => manifest ?? [])];
    if (had.length === 0 || has.some(({ manifest }) => manifest)) return false;
    // With no manifest at the root, a skill that its plugin drops joins the loose ones.
    return has.length === 0 || (skill.path === before?.path && had.some((manifest) => published.has(manifest)));
  };
  return new Set(head.skills.filter(isUnlisted));
}

/** Whether the change edits what a skill's behavior depends on in one of its plugins. */
export function differsFor(skill: Skill, catalog: Catalog, before: Catalog | undefined, impact: Impact): boolean {
  const wanted = { siblings: [], names: [], alone: false };
  const now = forSkill(impact.trees.head, { ...wanted, skill, catalog });
  const then = forSkill(impact.trees.base, {
    ...wanted,
    skill: impact.lineage.skills.get(skill.path) ?? skill,
    catalog: before,
  });
  return !impact.comparer.samePart(now.part, then.part);
}

export function assessImpact(trees: Impact['trees'], files: string[]): Impact {
  const [head, base] = [trees.head.project, trees.base.project];
  const touches = touchedBy(files);
  const lineage = traceLineage(head, base);
  const comparer = new InputComparer(trees.head, trees.base, touches);
  return {
    ...{ head, base, trees, lineage, comparer, files, touches },
    agents: armChange(trees.head.settings, trees.base.settings),
    skills: skillChanges(trees, lineage, comparer),
    catalogs: catalogChanges(trees, lineage, comparer),
    unlisted: unlistedSkills(head, base, lineage),
    sharedChanged: !comparer.sameFiles(trees.head.shared(), trees.base.shared()),
  };
}
