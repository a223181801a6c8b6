// The last resort for a suite among the repository's own evals whose path and keys lead to no skill.
import { groupBy } from '../../basics/group-by.js';
import type { Catalog, Skill } from '../../skills/skill.js';
import { sharedWords, wordsOf } from '../../skills/wording.js';

const AMONG_TOP_EVALS = /^(?:tests?\/)?(?:(?:evals?|evaluations)\/(?:tests\/|cases\/)?)?[^/]+$/;

/** The skill that the plugin, or else every other skill, is named after. */
function mainSkill(skills: Skill[], catalogs: Catalog[]): Skill | undefined {
  const [catalog, another] = catalogs;
  const ofPlugin = catalog?.manifest && !another ? catalog.skills.find(({ name }) => name === catalog.name) : undefined;
  const [shortest, ...others] = skills.toSorted((a, b) => a.name.length - b.name.length);
  return ofPlugin ?? (others.every(({ name }) => name.startsWith(`${shortest?.name}-`)) ? shortest : undefined);
}

/** A skill that was renamed still speaks of what its old name did. */
function mayHaveBeen(oldName: string, { name, description }: Skill): boolean {
  const words = wordsOf(oldName);
  return sharedWords(words, wordsOf(`${name} ${description}`)) * 2 > words.size;
}

export function likelySkill(
  { path, declaredName }: { path: string; declaredName?: string },
  skills: Skill[],
  catalogs: Catalog[],
): Skill | undefined {
  if (!AMONG_TOP_EVALS.test(path)) return undefined;
  // Skills in a hidden folder are the repository's own tools, or copies.
  const offered = skills.filter((skill) => !skill.path.startsWith('.'));
  const distinct = [...groupBy(offered, ({ name }) => name).values()].flatMap((copies) => copies.slice(0, 1));
  const main = mainSkill(distinct, catalogs);
  if (declaredName === undefined) return main;
  return main && distinct.length === 1 && mayHaveBeen(declaredName, main) ? main : undefined;
}
