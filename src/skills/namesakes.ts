import { goesBy, type Skill } from './skill.js';

const DERIVED = /^(?:docs?|i18n|locales?|translations?|dist|build|out|archived?|deprecated|old)\//;

/** Whether it lies where a repository keeps translations, build output or earlier versions. */
export const looksDerived = ({ path }: Skill): boolean => DERIVED.test(path);

/** Of skills with one name that no manifest tells apart, the lowest is taken for the original. */
export function rankOf(skill: Skill): number {
  if (looksDerived(skill)) return 3;
  if (/^\.[^/]/.test(skill.path)) return 2;
  return skill.path.startsWith('skills/') ? 0 : 1;
}

/** Whether they are different skills of one name, and not copies of one. */
export function areRivals(one: Skill, other: Skill): boolean {
  return one.name === other.name && one.frontmatter.description !== other.frontmatter.description;
}

/** Whether a name, perhaps a frontmatter's or after `plugin:`, is that of a skill whose folder's name another has too. */
export function hasNamesake(skills: readonly Skill[], written: string): boolean {
  const meant = skills.find((each) => goesBy(each, written.replace(/.*[/:]/, '')));
  return skills.some((each) => each !== meant && each.name === meant?.name);
}
