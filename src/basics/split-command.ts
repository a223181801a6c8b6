import { parse } from 'shell-quote';

/** The words of a command that runs without a shell. Quotes group, and nothing is expanded. */
export function splitCommand(command: string): string[] {
  // On Windows a backslash separates folders.
  const options = process.platform === 'win32' ? { escape: '^' } : {};
  return parse(command, (name) => `$${name}`, options).flatMap((word) => {
    if (typeof word === 'string') return [word];
    if ('comment' in word) return [];
    return ['pattern' in word ? word.pattern : word.op];
  });
}

/** Fills `{name}` in words that are already split, so that a value with spaces stays one word. */
export function fillWords(words: string[], values: Record<string, string>): string[] {
  const known = new Map(Object.entries(values));
  return words.map((word) => word.replace(/\{(\w+)\}/g, (whole, name: string) => known.get(name) ?? whole));
}
