import type { Note } from '../../record/run-record.js';
import type { Skill } from '../../skills/skill.js';
import { similarity, wordsOf } from '../../skills/wording.js';
import { counted, someOf } from '../../verdict/phrases.js';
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

function neighboursOf(changed: Skill, others: Map<string, Set<string>[]>): string[] {
  const words = listedWords(changed);
  return [...others]
    .map(([path, texts]) => ({ path, score: texts.reduce((best, text) => Math.max(best, similarity(words, text)), 0) }))
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score)
    .slice(0, NEIGHBOURS)
    .map(({ path }) => path);
}

/**
 * The routing cases of a large pool that are too far in wording from the `changed` skills to be worth their cost.
 * New and edited cases, shared negatives and the changed skills' own cases always run.
 */
export function outOfScope(pool: SelectedCase[], changed: Skill[]): { cases: Set<SelectedCase>; notes: Note[] } {
  if (pool.length <= WHOLE_POOL_UP_TO) return { cases: new Set(), notes: [] };
  const others = wordingBySkill(pool);
  for (const { path } of changed) others.delete(path);
  const near = new Set(changed.flatMap((skill) => neighboursOf(skill, others)));
  const names = new Set(changed.map((skill) => skill.name));
  const far = pool.filter(
    ({ facts: { skillPath, change, trigger } }) =>
      skillPath !== null &&
      others.has(skillPath) &&
      !near.has(skillPath) &&
      change === 'unchanged' &&
      !names.has(trigger?.skill ?? ''),
  );
  if (far.length === 0) return { cases: new Set(), notes: [] };
  const message =
    `Left out ${far.length} of ${counted(pool.length, 'routing case')}, those of the skills furthest in wording ` +
    `from what changed: ${someOf(far.map(({ facts }) => facts.skill ?? ''))}. Use --routing-scope all to run them.`;
  return { cases: new Set(far), notes: [{ code: 'routing-scope', message }] };
}
