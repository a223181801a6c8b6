import { posix } from 'node:path';
import { groupBy } from '../../basics/group-by.js';
import { memoize } from '../../basics/memoize.js';
import { lineOfFolders } from '../../basics/paths.js';
import type { Tree } from '../../files/file-tree.js';
import { cleanPath } from '../../files/location.js';
import { looksDerived, rankOf } from '../../skills/namesakes.js';
import type { Skill } from '../../skills/skill.js';

/** Finds the skills that a suite may be about: one, none, or several that nothing tells apart. */
export type Linker = (suite: string, declaredName?: string) => Skill[];

export const SHARED_NEGATIVES = /^evals?\/negatives\.\w+$/;

/** `test_my_tool.cases.json` and `my-tool-eval` are both about `my-tool`. */
function bareName(name: string): string {
  return name
    .replace(/\..*/, '')
    .replaceAll('_', '-')
    .replace(/^(?:test|eval)s?-|(?:-(?:skill|evals?|triggers?|routing|tests?|cases|scenarios|prompts))+$/g, '');
}

export function createLinker(
  skills: Skill[],
  tree: Tree,
  byHand: Map<string, Skill>,
  listed: ReadonlySet<Skill>,
): Linker {
  const byPath = new Map(skills.map((skill) => [skill.path, skill]));
  const byName = groupBy(skills, (skill) => skill.name);
  const enclosing = (path: string): Skill | undefined =>
    byPath.get(lineOfFolders(path).find((folder) => folder !== '.' && byPath.has(folder)) ?? '');
  // A skill's `evals` may be a symlink to a folder elsewhere.
  const bySymlink = new Map([...tree.links].map(([link, target]) => [target, enclosing(link)]));

  const named = (suite: string, declaredName?: string): Skill[] | undefined => {
    const stem = posix.basename(suite).replace(/(?:[._-](?:evals?|triggers?|cases))?\.\w+$/, '');
    const folders = posix.dirname(suite).split('/').reverse();
    const names = [...folders, ...folders.map((name) => name.replace(/-workspace$/, '')), declaredName ?? '', stem];
    if (!declaredName) names.push(...[posix.basename(suite), ...folders].map(bareName));
    const namesakes = names.map((name) => byName.get(name)).find(Boolean);
    if (namesakes) return closestTo(suite, namesakes, listed);
    const declared = declaredName ? skills.filter((skill) => skill.frontmatter.name === declaredName) : [];
    return declared.length > 0 ? closestTo(suite, declared, listed) : undefined;
  };

  return (suite, declaredName) => {
    const folders = lineOfFolders(suite);
    const certain = folders.map((path) => byHand.get(path)).find(Boolean) ?? enclosing(suite);
    if (certain) return [certain];
    if (SHARED_NEGATIVES.test(suite)) return [];
    const isTopLevel = /^(?:evals?\/)?[^/]+$/.test(suite);
    const root = byPath.get('.');
    if (root && isTopLevel && !byName.has(declaredName ?? '')) return [root];
    // Copies of a repository's only skill are still one skill.
    const sole = byName.size === 1 && isTopLevel && !declaredName ? closestTo(suite, skills, listed) : [];
    const fallback = folders.map((path) => bySymlink.get(path)).find(Boolean) ?? root;
    return named(suite, declaredName) ?? (fallback ? [fallback] : sole);
  };
}

/**
 * Of skills with one name, those whose path has the most in common with the suite's, then those that a manifest lists,
 * and then the likeliest originals.
 */
function closestTo(suite: string, namesakes: Skill[], listed: ReadonlySet<Skill>): Skill[] {
  const segments = new Set(suite.split('/'));
  const scores: ((skill: Skill) => number)[] = [
    ({ path }) => path.split('/').filter((segment) => segments.has(segment)).length,
    (skill) => Number(listed.has(skill) || !looksDerived(skill)),
    ({ path }) => Number(!path.startsWith('.')),
    (skill) => Number(listed.has(skill)),
    (skill) => -rankOf(skill),
  ];
  return scores.reduce((left, score) => {
    const best = Math.max(...left.map(score));
    return left.filter((skill) => score(skill) === best);
  }, namesakes);
}

/** For each suite, the skills by the names that its cases may give them. */
export function createNamer(
  skills: Skill[],
  listed: ReadonlySet<Skill>,
): (suite: string) => ReadonlyMap<string, Skill> {
  const byName = new Map(skills.toReversed().map((skill) => [skill.name, skill]));
  const shared = [...groupBy(skills, (skill) => skill.name).values()].filter((namesakes) => namesakes.length > 1);
  const inFolder = memoize((folder: string) => {
    const nearest = shared.flatMap((namesakes) => closestTo(folder, namesakes, listed).slice(0, 1));
    return new Map([...byName, ...nearest.map((skill) => [skill.name, skill] as const)]);
  });
  // Only a suite outside the skills has cases that choose among namesakes.
  const paths = new Set(skills.map(({ path }) => path));
  const isInSkill = (suite: string): boolean => lineOfFolders(suite).some((folder) => paths.has(folder));
  return (suite) => (shared.length === 0 || isInSkill(suite) ? byName : inFolder(posix.dirname(suite)));
}

/** The skills that a name or a path, as a user wrote it, may mean. */
export function skillsCalled(skills: Skill[], written: string): Skill[] {
  const path = cleanPath(written).replace(/\/SKILL\.md$/, '');
  const atPath = skills.filter((skill) => skill.path === path);
  return atPath.length > 0 ? atPath : skills.filter((skill) => skill.name === written);
}
