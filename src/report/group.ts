import { groupBy } from '../basics/group-by.js';

/** The groups without their keys, in the order in which each first appears. */
export function groupsOf<T>(items: Iterable<T>, keyOf: (item: T) => string): [T, ...T[]][] {
  return [...groupBy(items, keyOf).values()];
}
