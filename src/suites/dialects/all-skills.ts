import type { Skill } from '../../skills/skill.js';
import { similarity, wordsOf } from '../../skills/wording.js';
import type { Case } from '../case.js';
import type { ReadContext } from '../dialect.js';

/** A case that tests a whole set of skills has them all installed. It is counted for the one nearest in wording. */
export function amongAllSkills(
  written: string,
  { byName: skills }: ReadContext,
): Pick<Case, 'siblings' | 'verbatim'> & { skill?: Skill } {
  const words = wordsOf(written);
  const nearness = ({ name, description }: Skill): number =>
    Number(written.includes(name)) + similarity(words, wordsOf(name)) + similarity(words, wordsOf(description));
  const ranked = [...skills.values()].map((skill) => ({ skill, near: nearness(skill) }));
  const skill = ranked.sort((a, b) => b.near - a.near)[0]?.skill;
  const siblings = [...skills.keys()].filter((name) => name !== skill?.name);
  return { skill, ...(siblings.length > 0 && { siblings, verbatim: true }) };
}
