const MOST_NAMED = 3;

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

/** "a", "a and b", "a, b and c". */
export function joined(parts: readonly string[]): string {
  return parts.length < 2 ? parts.join('') : `${parts.slice(0, -1).join(', ')} and ${parts.at(-1)}`;
}

/** The first few names, and how many more there are. */
export function someOf(names: readonly string[], most = MOST_NAMED): string {
  const unique = [...new Set(names)];
  const more = unique.length - most;
  return joined(more > 0 ? [...unique.slice(0, most), `${more} more`] : unique);
}

export function capital(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
