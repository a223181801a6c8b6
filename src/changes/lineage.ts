import { readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { decodeText } from '../basics/decode-text.js';
import { groupBy } from '../basics/group-by.js';
import { memoize } from '../basics/memoize.js';
import { isUnder } from '../basics/paths.js';
import { type Catalog, listingOf, type Skill } from '../skills/skill.js';
import { similarity, wordsOf } from '../skills/wording.js';
import type { Project } from '../suites/case.js';
import { idOf } from '../suites/case-id.js';
import { casesOf, type SuiteCase } from '../suites/suite-case.js';

/** What each of the head's skills, catalogs and cases was on the base. */
export interface Lineage {
  /** By the head's path. */
  skills: Map<string, Skill>;
  catalogs: Map<Catalog, Catalog>;
  cases: Map<SuiteCase['case'], SuiteCase>;
  /** For the cases that come with a further copy of a skill, the base's that they were copied from. */
  originals: Map<SuiteCase['case'], SuiteCase>;
  deletedSkills: Skill[];
  removedCases: SuiteCase[];
}

/** The share of words that makes two files the same one under a new name, as in git. */
export const RENAME_SIMILARITY = 0.5;
/** Keeps planning linear when a large suite is written anew. */
const MAX_COMPARISONS = 100 * 100;

/** Pairs items whose keys are equal, trying each way to key them in turn on those still alone. */
function pairBy<T>(head: T[], base: T[], keys: ((item: T, side: 'head' | 'base') => string)[]): Map<T, T> {
  const pairs = new Map<T, T>();
  const alone = new Set(base);
  for (const key of keys) {
    const waiting = groupBy(alone, (item) => key(item, 'base'));
    for (const item of head) {
      const match = pairs.has(item) ? undefined : waiting.get(key(item, 'head'))?.shift();
      if (match === undefined) continue;
      pairs.set(item, match);
      alone.delete(match);
    }
  }
  return pairs;
}

/** Adds to `pairs` the most alike of the items that are still alone. */
function pairAlike<T>(pairs: Map<T, T>, head: T[], base: T[], likeness: (head: T, base: T) => number): void {
  const taken = new Set(pairs.values());
  const gone = base.filter((item) => !taken.has(item));
  const candidates = head
    .filter((item) => !pairs.has(item))
    .flatMap((now) => gone.map((before) => ({ now, before, score: likeness(now, before) })));
  for (const { now, before } of candidates.filter(({ score }) => score > 0).sort((a, b) => b.score - a.score)) {
    if (pairs.has(now) || taken.has(before)) continue;
    pairs.set(now, before);
    taken.add(before);
  }
}

/** The words of a skill's text, and its cases' prompts. Either one shows that it is an old skill renamed. */
function traitsOf(project: Project): (skill: Skill) => { words: Set<string>; prompts: Set<string> } {
  return memoize((skill: Skill) => ({
    words: wordsOf(decodeText(readFileSync(join(project.root, skill.path, 'SKILL.md')))),
    prompts: new Set(
      project.suites.flatMap((suite) => (suite.skill?.path === skill.path ? suite.cases.map((c) => c.prompt) : [])),
    ),
  }));
}

function pairSkills(head: Project, base: Project): Map<Skill, Skill> {
  const pairs = pairBy(head.skills, base.skills, [
    (skill) => skill.path,
    ({ name, frontmatter }) => JSON.stringify([name, frontmatter.description]),
  ]);
  const [ofHead, ofBase] = [traitsOf(head), traitsOf(base)];
  const likeness = (now: Skill, before: Skill): number => {
    const [a, b] = [ofHead(now), ofBase(before)];
    return Math.max(similarity(a.words, b.words), similarity(a.prompts, b.prompts));
  };
  const ifAlike = (now: Skill, before: Skill): number => {
    const score = likeness(now, before);
    return score >= RENAME_SIMILARITY ? score : 0;
  };
  const onBase = groupBy(base.skills, ({ name }) => name);
  const pairNamesakes = (score: typeof likeness): void => {
    const alone = head.skills.filter((skill) => !pairs.has(skill));
    for (const [name, namesakes] of groupBy(alone, (skill) => skill.name)) {
      pairAlike(pairs, namesakes, onBase.get(name) ?? [], score);
    }
  };
  // A name alone counts last, since a skill may be renamed to free its name for another.
  pairNamesakes(ifAlike);
  pairAlike(pairs, head.skills, base.skills, ifAlike);
  pairNamesakes((now, before) => 1 + likeness(now, before));
  return pairs;
}

/** A catalog with no namesake takes after the base's that held most of its skills, as when a manifest is added. */
function pairCatalogs(head: Project, base: Project, skills: Map<string, Skill>): Map<Catalog, Catalog> {
  const pairs = pairBy(head.catalogs, base.catalogs, [(catalog) => catalog.name]);
  for (const catalog of head.catalogs.filter((each) => !pairs.has(each))) {
    const paths = new Set(catalog.skills.map((skill) => skills.get(skill.path)?.path));
    const held = (other: Catalog): number => other.skills.filter((skill) => paths.has(skill.path)).length;
    const [most] = base.catalogs.filter((other) => held(other) > 0).sort((a, b) => held(b) - held(a));
    if (most) pairs.set(catalog, most);
  }
  return pairs;
}

/** Where a path of the head was on the base, given that its skill may have moved. */
export function pathOnBase(path: string, skill: Skill | undefined, skills: Lineage['skills']): string {
  const before = skill && skills.get(skill.path);
  if (!skill || !before || before.path === skill.path) return path;
  if (isUnder(path, skill.path)) return posix.join(before.path, posix.relative(skill.path, path));
  // A suite outside its skill is linked by a folder of the skill's name.
  return path.replace(/[^/]+/g, (segment) => (segment === skill.name ? before.name : segment));
}

/** Adds to `pairs` the cases that are still alone, and have equal keys and much the same prompt. */
function pairReworded(
  pairs: Map<SuiteCase, SuiteCase>,
  head: SuiteCase[],
  base: SuiteCase[],
  key: (entry: SuiteCase, side: string) => string,
): void {
  const taken = new Set(pairs.values());
  const gone = groupBy(
    base.filter((entry) => !taken.has(entry)),
    (entry) => key(entry, 'base'),
  );
  const added = groupBy(
    head.filter((entry) => !pairs.has(entry)),
    (entry) => key(entry, 'head'),
  );
  const words = memoize((entry: SuiteCase) => wordsOf(entry.case.prompt));
  for (const [shared, after] of added) {
    const before = gone.get(shared) ?? [];
    if (after.length * before.length > MAX_COMPARISONS) continue;
    const alike = new Map<SuiteCase, SuiteCase>();
    pairAlike(alike, after, before, (now, then) => {
      const score = similarity(words(now), words(then));
      return score >= RENAME_SIMILARITY ? score : 0;
    });
    for (const [now, then] of alike) pairs.set(now, then);
  }
}

/** A case stays itself when it is renumbered, when its prompt is edited, and when it moves to another of its skill's files. */
function pairCases(head: SuiteCase[], base: SuiteCase[], skills: Lineage['skills']): Map<SuiteCase, SuiteCase> {
  const suiteOf = ({ suite }: SuiteCase, side: string): string =>
    side === 'head' ? pathOnBase(suite.path, suite.skill, skills) : suite.path;
  const skillOf = ({ suite: { skill } }: SuiteCase, side: string): string =>
    skill ? ((side === 'head' && skills.get(skill.path)) || skill).path : '';
  // Several cases may share a prompt, as conversations that open alike do.
  const contentOf = memoize(({ case: { prompt, trigger, checks, conversation, fixtures } }: SuiteCase) =>
    JSON.stringify([prompt, trigger, checks, conversation, fixtures.map((seed) => 'to' in seed && seed.to)]),
  );
  // Or differ only in what their workspace holds.
  const settingOf = memoize((entry: SuiteCase) => {
    const { overlays, fixtures, setup, mocks, servers, siblings } = entry.case;
    const setting = JSON.stringify([overlays, fixtures, setup, mocks, servers, siblings]);
    return contentOf(entry) + setting.replaceAll(`"${entry.suite.skill?.path}/`, '"');
  });
  const pairs = pairBy(head, base, [
    (entry, side) => `${suiteOf(entry, side)}\0${entry.case.id}\0${settingOf(entry)}`,
    (entry, side) => `${suiteOf(entry, side)}\0${settingOf(entry)}`,
    (entry, side) => `${suiteOf(entry, side)}\0${entry.case.id}\0${contentOf(entry)}`,
    (entry, side) => `${suiteOf(entry, side)}\0${contentOf(entry)}`,
    (entry, side) => `${suiteOf(entry, side)}\0${entry.case.id}\0${entry.case.prompt}`,
    (entry, side) => `${suiteOf(entry, side)}\0${entry.case.prompt}`,
    (entry, side) => `${suiteOf(entry, side)}\0${entry.case.id}`,
    (entry, side) => `${skillOf(entry, side)}\0${entry.case.prompt}`,
  ]);
  // Two files of a skill may use the same ids, so across files an id counts only with much the same prompt.
  pairReworded(pairs, head, base, (entry, side) => `${skillOf(entry, side)}\0${entry.case.id}`);
  const hasNoId = ({ case: { id, prompt } }: SuiteCase): boolean => id === idOf(undefined, prompt);
  pairReworded(
    pairs,
    head.filter((entry) => !pairs.has(entry) && hasNoId(entry)),
    base,
    (entry, side) =>
      `${suiteOf(entry, side)}\0${JSON.stringify([hasNoId(entry), entry.case.trigger, entry.case.checks])}`,
  );
  return pairs;
}

/** A new skill is a copy if agents list it just as they list one of the base, as when it is put in a second plugin. */
function originalsOf(head: SuiteCase[], base: SuiteCase[], skills: Lineage['skills']): Lineage['originals'] {
  const added = head.filter(({ suite: { skill } }) => skill && !skills.has(skill.path));
  if (added.length === 0) return new Map();
  const ofSkill = groupBy(base, ({ suite }) => suite.skill);
  const byListing = groupBy(ofSkill.keys(), (skill) => skill && listingOf(skill));
  const pairs = [...groupBy(added, ({ suite }) => suite.skill)].flatMap(([copy, cases]) => {
    const [original] = (copy && byListing.get(listingOf(copy))) ?? [];
    if (!copy || !original) return [];
    return [...pairCases(cases, ofSkill.get(original) ?? [], new Map([[copy.path, original]]))];
  });
  return new Map(pairs.map(([now, then]) => [now.case, then]));
}

export function traceLineage(head: Project, base: Project): Lineage {
  const skills = new Map([...pairSkills(head, base)].map(([now, before]) => [now.path, before]));
  const [after, before] = [casesOf(head), casesOf(base)];
  const cases = pairCases(after, before, skills);
  const kept = new Set<Skill | SuiteCase>([...skills.values(), ...cases.values()]);
  // The cases of a suite that no longer loads are unknown, not removed.
  const unread = new Set(
    head.broken.flatMap((suite) => (suite.unsupported ? [] : pathOnBase(suite.path, suite.skill, skills))),
  );
  return {
    skills,
    catalogs: pairCatalogs(head, base, skills),
    cases: new Map([...cases].map(([now, then]) => [now.case, then])),
    originals: originalsOf(
      after.filter((entry) => !cases.has(entry)),
      before,
      skills,
    ),
    deletedSkills: base.skills.filter((skill) => !kept.has(skill)),
    removedCases: before.filter((entry) => !kept.has(entry) && !unread.has(entry.suite.path)),
  };
}
