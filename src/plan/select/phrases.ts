const NAMED = 10;

/** The first few distinct names, and how many more there are. */
export function named(names: Iterable<string>): string {
  const all = [...new Set(names)];
  const rest = all.length > NAMED ? ` and ${all.length - NAMED} more` : '';
  return all.slice(0, NAMED).join(', ') + rest;
}
