// What one tree calls a skill that the other names. Two plugins may each have a skill of one name, so a name is first
// resolved to its skill.
import { areRivals } from '../../skills/namesakes.js';
import type { Skill } from '../../skills/skill.js';
import type { Contents } from '../inputs/contents.js';
import { siblingNamed } from '../inputs/installation.js';
import { firstCatalogsIn } from '../inputs/plugin-contents.js';
import type { SelectedCase } from '../selection.js';

/** A tree, and in it the skill of the suite that gives the name. */
interface Side {
  contents: Contents;
  skill?: Skill;
}

function resolve({ contents, skill }: Side, name: string): Skill | undefined {
  return siblingNamed(contents, name, skill && firstCatalogsIn(contents).get(skill.path));
}

/** A sibling's name on the other side, where `counterpart` gives that side's skill. It stays if it means the same. */
export function siblingNameOn(
  name: string,
  from: Side,
  to: Side,
  counterpart: (skill: Skill) => Skill | undefined,
): string {
  const meant = resolve(from, name);
  const other = meant && counterpart(meant);
  if (!other) return name;
  const plugin = firstCatalogsIn(to.contents).get(other.path)?.plugins?.get(other.path);
  const spellings = [name, other.name, ...(plugin ? [`${plugin.name}:${other.name}`] : [])];
  return spellings.find((each) => resolve(to, each) === other) ?? other.name;
}

/** Whether two versions of a routing case expect different skills of one name. */
export function expectsRival(...versions: [SelectedCase | undefined, SelectedCase | undefined]): boolean {
  const [one, other] = versions.map((each) =>
    each?.catalog?.skills.find(({ name }) => name === each.facts.trigger?.skill),
  );
  return one !== undefined && other !== undefined && areRivals(one, other);
}
