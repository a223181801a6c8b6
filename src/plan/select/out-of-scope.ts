import { counted, someOf } from '../../basics/phrases.js';
import type { Note } from '../../record/run-record.js';
import type { Skill } from '../../skills/skill.js';
import { wordsOf } from '../../skills/wording.js';
import type { SelectedCase } from '../selection.js';

const WHOLE_POOL_UP_TO = 200;
const NEIGHBOURS = 10;

function listedWords({ name, description, frontmatter }: Skill): Set<string> {
  return wordsOf(`${name} ${description} ${frontmatter.when_to_use ?? ''}`);
}

/** Each skill's listing and prompts, as words. A description steals a prompt by resembling either. */
function wordingBySkill(pool: SelectedCase[]): Map<string, Set<string>[]> {
  const wording = new Map<string, Set<string>[]>();
  for (const { suite, facts } of pool) {
    if (!suite.skill) continue;
    const texts = wording.get(suite.skill.path) ?? [listedWords(suite.skill)];
    texts.push(wordsOf(facts.prompt));
    wording.set(suite.skill.path, texts);
  }
  return wording;
}

/** A word that few skills use says more about who competes for a prompt than one that all do. */
function rarities(wording: Map<string, Set<string>[]>): Map<string, number> {
  const users = new Map<string, number>();
  for (const texts of wording.values()) {
    for (const word of new Set(texts.flatMap((text) => [...text]))) users.set(word, (users.get(word) ?? 0) + 1);
  }
  return new Map(Array.from(users, ([word, count]) => [word, Math.log(1 + wording.size / count)]));
}

/** The share of a text's words, weighed by rarity, that a listing has too. */
function coverage(text: Set<string>, listing: Set<string>, rarity: Map<string, number>): number {
  let [shared, all] = [0, 0];
  for (const word of text) {
    const weight = rarity.get(word) ?? 0;
    all += weight;
    if (listing.has(word)) shared += weight;
  }
  return shared === 0 ? 0 : shared / all;
}

function neighboursOf(changed: Skill, others: Map<string, Set<string>[]>, rarity: Map<string, number>): string[] {
  const listing = listedWords(changed);
  const nearness = (texts: Set<string>[]): number =>
    texts.reduce((best, text) => Math.max(best, coverage(text, listing, rarity)), 0);
  return Array.from(others, ([path, texts]) => ({ path, score: nearness(texts) }))
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score)
    .slice(0, NEIGHBOURS)
    .map(({ path }) => path);
}

/**
 * The routing cases of a large pool that are too far in wording from the `changed` skills to be worth their cost.
 * New and edited cases, those whose own files changed, shared negatives and the changed skills' own cases always run.
 */
export function outOfScope(pool: SelectedCase[], changed: Skill[]): { cases: Set<SelectedCase>; notes: Note[] } {
  if (pool.length <= WHOLE_POOL_UP_TO) return { cases: new Set(), notes: [] };
  const others = wordingBySkill(pool);
  for (const { path } of changed) others.delete(path);
  const rarity = rarities(others);
  const near = new Set(changed.flatMap((skill) => neighboursOf(skill, others, rarity)));
  const names = new Set(changed.map((skill) => skill.name));
  const far = pool.filter(
    ({ facts: { skillPath, change, trigger, former }, why }) =>
      skillPath !== null &&
      others.has(skillPath) &&
      !near.has(skillPath) &&
      change === 'unchanged' &&
      !former &&
      !why?.includes('used') &&
      !names.has(trigger?.skill ?? ''),
  );
  if (far.length === 0) return { cases: new Set(), notes: [] };
  const message =
    `Left out ${far.length} of ${counted(pool.length, 'routing case')}, those of the skills furthest in wording ` +
    `from what changed: ${someOf(far.map(({ facts }) => facts.skill ?? ''))}. Use --routing-scope all to run them.`;
  return { cases: new Set(far), notes: [{ code: 'routing-scope', message }] };
}
