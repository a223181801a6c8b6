import { groupsOf } from '../basics/group-by.js';
import type { Plan } from './plan.js';
import type { Selection } from './selection.js';

/**
 * The indexes of a plan's cases in groups, nearest to the change first: the changed skills' own cases with those that
 * the change edits, and then the rest. With no base there is one group.
 */
export function byNearness({ cases }: Plan, { skills }: Pick<Selection, 'skills'>): number[][] {
  const changed = skills.filter((skill) => skill.changed);
  const [paths, names] = [new Set(changed.map(({ path }) => path)), new Set(changed.map(({ name }) => name))];
  const distances = cases.map(({ facts: { change, former, skillPath, trigger } }, index) => {
    const isNear = change !== 'unchanged' || former || paths.has(skillPath ?? '') || names.has(trigger?.skill ?? '');
    return { index, distance: isNear ? 0 : 1 };
  });
  const ordered = distances.toSorted((a, b) => a.distance - b.distance);
  return groupsOf(ordered, ({ distance }) => distance).map((group) => group.map(({ index }) => index));
}
