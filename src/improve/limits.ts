import { someOf } from '../basics/phrases.js';
import { BUDGETS, withoutDescription } from '../lint/lint-catalogs.js';
import { MAX_DESCRIPTION } from '../lint/skill-file.js';
import type { Catalog, Skill } from '../skills/skill.js';

/** The skills that would lose their place in a listing. A catalog is held to the smallest budget that it fits today. */
function displacedBy(description: string, skill: Skill, { skills, plugins }: Catalog): string[] {
  const listed = skills.filter(({ modelInvocable }) => modelInvocable);
  const budget = BUDGETS.find((each) => withoutDescription(listed, each, plugins).length === 0) ?? Math.max(...BUDGETS);
  const losersIn = (all: Skill[]): string[] => withoutDescription(all, budget, plugins).map(({ name }) => name);
  const before = losersIn(listed);
  const edited = listed.map((each) => (each.path === skill.path ? { ...each, description } : each));
  return losersIn(edited).filter((name) => !before.includes(name));
}

/** Why a description cannot be used, whatever it would route. */
export function refusalOf(description: string, skill: Skill, catalogs: Catalog[]): string | undefined {
  const { length } = [...description];
  if (length === 0) return 'It is empty.';
  if (length > MAX_DESCRIPTION) return `It has ${length} characters, past the standard's limit of 1,024.`;
  if (description.includes('---')) return 'It holds ---, where Claude Code ends the frontmatter.';
  if (description === skill.description.replace(/\s+/g, ' ')) return 'It is the current description.';
  const losers = catalogs.flatMap((catalog) => displacedBy(description, skill, catalog));
  return losers[0] && `It breaks the listing budget: ${someOf(losers)} would be listed with no description.`;
}

/** The longest that a description may be, to the nearest 16 characters. */
export function roomFor(skill: Skill, catalogs: Catalog[]): number {
  let room = MAX_DESCRIPTION;
  while (room > skill.description.length && refusalOf('x'.repeat(room), skill, catalogs)) room -= 16;
  return Math.max(room, Math.min(skill.description.length, MAX_DESCRIPTION));
}
