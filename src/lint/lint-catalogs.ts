import { BUNDLED_LISTING_CHARS } from '../agents/request-sizes.js';
import { uniqueBy } from '../basics/group-by.js';
import type { Problem } from '../basics/problem.js';
import { skillFileOf } from '../skills/read-skill.js';
import type { Catalog, Skill } from '../skills/skill.js';
import { similarity, wordsOf } from '../skills/wording.js';

const NEARLY_THE_SAME = 0.8;
// Claude Code's, for a model with a context of 200,000 tokens and for one with a million.
const SMALL_BUDGET = 8_000;
const LARGE_BUDGET = 30_000;
export const BUDGETS = [SMALL_BUDGET, LARGE_BUDGET];
const MAX_LISTED_DESCRIPTION = 1_536;
const MAX_NAMES = 20;

/** What makes the skills of a catalog hard for a model to tell apart. */
export function lintCatalogs(catalogs: Catalog[]): Problem[] {
  const problems = catalogs.flatMap((catalog) => {
    const listed = catalog.skills.filter((skill) => skill.modelInvocable);
    return [...lintLookalikes(listed), ...lintBudget(catalog, listed)];
  });
  // A pair of skills may be in several catalogs.
  return uniqueBy(problems, ({ skill, message }) => `${skill}\n${message}`);
}

function lintLookalikes(skills: Skill[]): Problem[] {
  return [...lookalikes(skills)].map(([skill, other]) => ({
    level: 'warning',
    code: 'similar-descriptions',
    message: `The descriptions of ${skill.name} and ${other.name} are nearly the same.`,
    remedy: 'Say in each when to use it and not the other.',
    file: skillFileOf(skill.path),
    skill: skill.path,
  }));
}

/** Two sets this alike must share one of their rarest few words, so not every pair has to be compared. */
function lookalikes(skills: Skill[]): Map<Skill, Skill> {
  const entries = skills.map((skill) => ({ skill, words: wordsOf(skill.description) }));
  const uses = new Map<string, number>();
  for (const { words } of entries) for (const word of words) uses.set(word, (uses.get(word) ?? 0) + 1);
  const byRarity = (a: string, b: string): number => (uses.get(a) ?? 0) - (uses.get(b) ?? 0) || (a < b ? -1 : 1);
  const holders = new Map<string, typeof entries>();
  const found = new Map<Skill, Skill>();
  for (const entry of entries) {
    const { skill, words } = entry;
    const rarest = [...words].sort(byRarity).slice(0, words.size - Math.floor(words.size * NEARLY_THE_SAME) + 1);
    const isAlike = (other: typeof entry): boolean => similarity(words, other.words) >= NEARLY_THE_SAME;
    for (const word of rarest) {
      const earlier = holders.get(word) ?? [];
      const twin = found.has(skill) ? undefined : earlier.find(isAlike)?.skill;
      if (twin) found.set(skill, twin).set(twin, found.get(twin) ?? skill);
      earlier.push(entry);
      holders.set(word, earlier);
    }
  }
  return found;
}

function lintBudget(catalog: Catalog, listed: Skill[]): Problem[] {
  const losers = withoutDescription(listed, SMALL_BUDGET, catalog.plugins);
  const [first] = losers;
  if (!first) return [];
  const names = losers.slice(0, MAX_NAMES).map((skill) => skill.name);
  const more = losers.length > MAX_NAMES ? ` and ${losers.length - MAX_NAMES} more` : '';
  const onLarge = withoutDescription(listed, LARGE_BUDGET, catalog.plugins).length;
  const message =
    `The descriptions in "${catalog.name}" do not fit in Claude Code's list of skills. On a 200k-token model the list holds ` +
    `8,000 characters, and Claude Code's built-in skills take ${BUNDLED_LISTING_CHARS.toLocaleString('en-US')}. ` +
    `These skills would be listed with no description: ${names.join(', ')}${more}. ` +
    `On a 1M-token model, ${onLarge || 'none'} would.`;
  const remedy = 'Shorten descriptions, or split the skills into smaller plugins.';
  return [
    { level: 'warning', code: 'listing-budget', message, remedy, file: catalog.manifest ?? skillFileOf(first.path) },
  ];
}

/**
 * Every name is listed as `- name` or `- plugin:name`, and descriptions are added in the order of names while they
 * fit. Users have the bundled skills on, whether or not a run does.
 */
export function withoutDescription(skills: Skill[], budget: number, plugins: Catalog['plugins']): Skill[] {
  const listedAs = ({ path, name }: Skill): string => [plugins?.get(path)?.name, name].filter(Boolean).join(':');
  let left = skills.reduce((rest, skill) => rest - `- ${listedAs(skill)}\n`.length, budget + 1 - BUNDLED_LISTING_CHARS);
  return skills
    .toSorted((a, b) => a.name.localeCompare(b.name, 'en'))
    .filter(({ description, frontmatter: { when_to_use: when } }) => {
      const text = typeof when === 'string' ? `${description} - ${when}` : description;
      const length = ': '.length + Math.min(text.length, MAX_LISTED_DESCRIPTION);
      if (length > left) return true;
      left -= length;
      return false;
    });
}
