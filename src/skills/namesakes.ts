import type { Skill } from './skill.js';

const DERIVED = /^(?:docs?|i18n|locales?|translations?|dist|build|out|archived?|deprecated|old)\//;

/** Whether it lies where a repository keeps translations, build output or earlier versions. */
export const looksDerived = ({ path }: Skill): boolean => DERIVED.test(path);

/** Of skills with one name that no manifest tells apart, the lowest is taken for the original. */
export function rankOf(skill: Skill): number {
  if (looksDerived(skill)) return 3;
  if (/^\.[^/]/.test(skill.path)) return 2;
  return skill.path.startsWith('skills/') ? 0 : 1;
}
