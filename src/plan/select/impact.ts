import { existsSync, readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { isUnder, lineOfFolders } from '../../basics/paths.js';
import { type Lineage, traceLineage } from '../../changes/lineage.js';
import { underGlobs } from '../../files/globs.js';
import { isJournal, JOURNAL_FILE, TABLE_FILE } from '../../journal/locations.js';
import { withoutTable } from '../../journal/readme.js';
import { readableByChecks } from '../../options/checks-module.js';
import { CONFIGURATION_FILES } from '../../options/file.js';
import type { Settings } from '../../options/schema.js';
import { type Catalog, listingOf, type Skill } from '../../skills/skill.js';
import type { Project, Suite } from '../../suites/case.js';
import { casesOf, inputsOf, sectionOf } from '../../suites/suite-case.js';
import { subjectChange } from './base-settings.js';

export interface ChangeToSelect {
  files: string[];
  /** Called at most once, and not at all where the changed files cannot concern a skill or a suite. */
  base(): Promise<Project>;
}

export type SkillChange = 'added' | 'renamed' | 'listing' | 'content';

/** What a change does to a project. */
export interface Impact {
  head: Project;
  base: Project;
  lineage: Lineage;
  /** Whether a file or folder holds a change. */
  touches(path: string): boolean;
  /** Why everything runs, if it does. */
  everything?: string;
  /** By the skill's path. */
  skills: Map<string, SkillChange>;
  /** The catalogs whose listing changed, each with its skills that came, went or read differently, on either side. */
  catalogs: Map<Catalog, Skill[]>;
  /** Suites with a changed file beside their hooks that no case claims, such as a module that the hooks import. */
  hookSupport: Set<Suite>;
  /** Whether the `checks` module changed, or a file that it may import, or another module is named. */
  checksChanged: boolean;
}

/** Suites, manifests and the configuration are all such files. */
const DATA_FILE = /\.(jsonc?|ya?ml|[ct]sv)$/i;

/** Gives a test for whether a file or folder holds any of `files`, or lies in a submodule that is among them. */
function touchedBy(files: string[]): (path: string) => boolean {
  const exact = new Set(files);
  const holders = new Set(files.flatMap(lineOfFolders));
  return (path) => holders.has(path) || lineOfFolders(path).some((folder) => exact.has(folder));
}

export function withoutJournals(files: string[], settings: Settings): string[] {
  const chosen = typeof settings.journal === 'string' ? posix.normalize(settings.journal) : '';
  // `journal` counts only if it is a .jsonl file. Otherwise a change could hide any file by naming it as the journal.
  return files.filter((file) => !isJournal(file) && !(file === chosen && file.endsWith('.jsonl')));
}

/** Gives a test for whether a file is the `checks` module, or one that it can import. */
export function usedByChecks({ checks }: Settings): (file: string) => boolean {
  return (file) => checks !== undefined && isUnder(file, readableByChecks(checks)) && /\.([cm]?js|json)$/.test(file);
}

function isOnlyATable(file: string, head: Project, base: Project): boolean {
  if (posix.basename(file) !== TABLE_FILE) return false;
  if (!existsSync(join(head.root, posix.dirname(file), JOURNAL_FILE))) return false;
  const [now, before] = [head, base].map(({ root }) =>
    existsSync(join(root, file)) ? withoutTable(readFileSync(join(root, file), 'utf8')) : '',
  );
  return now === before;
}

function ownedBy(project: Project): string[] {
  return [...project.suites, ...project.broken].flatMap((suite) => [suite.path, ...(suite.owns ?? [])]);
}

function concernsHead(head: Project, files: string[]): boolean {
  const present = new Set(head.files);
  if (files.some((file) => DATA_FILE.test(file) || !present.has(file) || file.endsWith('SKILL.md'))) return true;
  const read = casesOf(head).flatMap((entry) => [...inputsOf(entry), sectionOf(entry)?.file ?? entry.suite.path]);
  const hooks = head.suites.flatMap((suite) => (suite.hooks ? [posix.dirname(suite.hooks)] : []));
  return [...head.skills.map((skill) => skill.path), ...ownedBy(head), ...read, ...hooks].some(touchedBy(files));
}

function skillChanges(head: Project, base: Project, lineage: Lineage, files: string[]): Impact['skills'] {
  const owned = new Set([...ownedBy(head), ...ownedBy(base), ...CONFIGURATION_FILES]);
  const isEvalFile = (file: string): boolean => lineOfFolders(file).some((path) => owned.has(path));
  const touchesContent = touchedBy(files.filter((file) => file.endsWith('SKILL.md') || !isEvalFile(file)));
  const changeOf = (skill: Skill, before: Skill | undefined): SkillChange | undefined => {
    if (!before) return 'added';
    if (before.name !== skill.name) return 'renamed';
    if (listingOf(before) !== listingOf(skill)) return 'listing';
    return touchesContent(skill.path) ? 'content' : undefined;
  };
  return new Map(
    head.skills.flatMap((skill) => {
      const change = changeOf(skill, lineage.skills.get(skill.path));
      return change ? [[skill.path, change] as const] : [];
    }),
  );
}

function catalogChanges(head: Project, lineage: Lineage): Impact['catalogs'] {
  const onlyIn = (these: Skill[], others: Skill[]): Skill[] => {
    const listed = new Set(others.map(listingOf));
    return these.filter((skill) => !listed.has(listingOf(skill)));
  };
  const changes = head.catalogs.map((catalog) => {
    const before = lineage.catalogs.get(catalog)?.skills ?? [];
    return [catalog, [...onlyIn(catalog.skills, before), ...onlyIn(before, catalog.skills)]] as [Catalog, Skill[]];
  });
  return new Map(changes.filter(([, skills]) => skills.length > 0));
}

/** The files that are not Markdown, a case's own file, or one of a case's inputs. */
function unclaimed(head: Project, base: Project, files: string[]): string[] {
  if (files.length === 0) return [];
  const claimed = new Set(
    [...casesOf(head), ...casesOf(base)].flatMap((entry) => [entry.case.file ?? entry.suite.path, ...inputsOf(entry)]),
  );
  return files.filter(
    (file) => !/\.md$|\/machine\.yml$/.test(file) && !lineOfFolders(file).some((path) => claimed.has(path)),
  );
}

function hookSupport(head: Project, base: Project, files: string[]): Set<Suite> {
  const hooked = head.suites.filter((suite) => suite.hooks);
  const loose = unclaimed(head, base, hooked.length > 0 ? files : []);
  const supports = (file: string, { hooks = '', owns }: Suite): boolean =>
    isUnder(file, posix.dirname(hooks)) &&
    (posix.extname(file) === posix.extname(hooks) || owns.some((path) => isUnder(file, path)));
  return new Set(hooked.filter((suite) => loose.some((file) => supports(file, suite))));
}

export async function assessImpact(
  head: Project,
  change: ChangeToSelect,
  settings: Settings,
  baseSettings: Settings | undefined,
): Promise<Impact> {
  const changed = withoutJournals(change.files, settings);
  const isShared = underGlobs([...settings.shared, ...(baseSettings?.shared ?? [])]);
  const subject = subjectChange(settings, baseSettings);
  // If no changed file affects a skill or suite, the base would load the same as the head, so it is not loaded.
  const concerned =
    subject || changed.some(isShared) || changed.some(usedByChecks(settings)) || concernsHead(head, changed);
  // A suite that is given by path may be one that git ignores.
  const base = concerned || settings.paths.length > 0 || settings.evals ? await change.base() : head;
  const files = base === head ? [] : changed.filter((file) => !isOnlyATable(file, head, base));
  const shared = files.find(isShared);
  const lineage = traceLineage(head, base);
  return {
    head,
    base,
    lineage,
    touches: touchedBy(files),
    everything: subject ?? (shared && `the shared file ${shared} changed`),
    skills: skillChanges(head, base, lineage, files),
    catalogs: catalogChanges(head, lineage),
    hookSupport: hookSupport(head, base, files),
    checksChanged:
      settings.checks !== (baseSettings ?? settings).checks ||
      files.some((file) => file === settings.checks) ||
      unclaimed(head, base, files.filter(usedByChecks(settings))).length > 0,
  };
}
