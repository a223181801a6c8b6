import { posix } from 'node:path';
import { groupBy } from '../../basics/group-by.js';
import { lineOfFolders } from '../../basics/paths.js';
import type { Tree } from '../../files/file-tree.js';
import { cleanPath } from '../../files/location.js';
import type { Skill } from '../../skills/skill.js';

/** Finds the skills that a suite may be about: one, none, or several that nothing tells apart. */
export type Linker = (suite: string, declaredName?: string) => Skill[];

export const SHARED_NEGATIVES = /^evals?\/negatives\.\w+$/;

export function createLinker(skills: Skill[], tree: Tree, byHand: Map<string, Skill>): Linker {
  const byPath = new Map(skills.map((skill) => [skill.path, skill]));
  const byName = groupBy(skills, (skill) => skill.name);
  const enclosing = (path: string): Skill | undefined =>
    byPath.get(lineOfFolders(path).find((folder) => folder !== '.' && byPath.has(folder)) ?? '');
  // A skill's `evals` may be a symlink to a folder elsewhere.
  const bySymlink = new Map([...tree.links].map(([link, target]) => [target, enclosing(link)]));

  const named = (suite: string, declaredName?: string): Skill[] | undefined => {
    const stem = posix.basename(suite).replace(/(?:[._-](?:evals?|triggers?|cases))?\.\w+$/, '');
    const names = [...posix.dirname(suite).split('/').reverse(), declaredName ?? '', stem];
    const namesakes = names.map((name) => byName.get(name)).find(Boolean);
    if (namesakes) return closestTo(suite, namesakes);
    const declared = declaredName ? skills.filter((skill) => skill.frontmatter.name === declaredName) : [];
    return declared.length > 0 ? closestTo(suite, declared) : undefined;
  };

  return (suite, declaredName) => {
    const folders = lineOfFolders(suite);
    const certain = folders.map((path) => byHand.get(path)).find(Boolean) ?? enclosing(suite);
    if (certain) return [certain];
    if (SHARED_NEGATIVES.test(suite)) return [];
    const isTopLevel = /^(?:evals?\/)?[^/]+$/.test(suite);
    const root = byPath.get('.');
    if (root && isTopLevel && !byName.has(declaredName ?? '')) return [root];
    const sole = skills.length === 1 && isTopLevel && !declaredName ? skills[0] : undefined;
    const fallback = folders.map((path) => bySymlink.get(path)).find(Boolean) ?? root ?? sole;
    return named(suite, declaredName) ?? (fallback ? [fallback] : []);
  };
}

/** Of skills with one name, those whose path has the most in common with the suite's. */
function closestTo(suite: string, namesakes: Skill[]): Skill[] {
  const segments = new Set(suite.split('/'));
  const closeness = ({ path }: Skill): number =>
    path.split('/').filter((segment) => segments.has(segment)).length - (path.startsWith('.') ? 0.5 : 0);
  const best = Math.max(...namesakes.map(closeness));
  return namesakes.filter((skill) => closeness(skill) === best);
}

/** The skills that a name or a path, as a user wrote it, may mean. */
export function skillsCalled(skills: Skill[], written: string): Skill[] {
  const path = cleanPath(written).replace(/\/SKILL\.md$/, '');
  const atPath = skills.filter((skill) => skill.path === path);
  return atPath.length > 0 ? atPath : skills.filter((skill) => skill.name === written);
}
