const KEY = /(?:^[ -]*|[{,]\s*)["']?([A-Za-z_][\w-]{0,39})["']? *:(?=[\s"'[{]|$)/gm;
const FIRST_CONTENT = /^( *)(?!---|[#%\s])(.)/m;

/**
 * Stand-ins for the value of a YAML text, made from its keys without parsing it. Each top-level key holds a list
 * whose entries have every key of the text. What no dialect sees in them, none sees in the real value.
 */
export function outlineOf(text: string): unknown[] {
  const [, indent = '', first] = FIRST_CONTENT.exec(text) ?? [];
  const isFlow = first === '{' || /^--- +[^#\s]/m.test(text.slice(0, 1000));
  const [all, top] = [new Set<string>(), new Set<string>()];
  for (const [whole, key = ''] of text.matchAll(KEY)) {
    all.add(key);
    if (isFlow || (whole.search(/\S/) === indent.length && !/^ *[-{,]/.test(whole))) top.add(key);
  }
  const entry = Object.fromEntries([...all].map((key) => [key, true]));
  // An `input` speaks against a case in a tests folder, and may have been some inner key.
  const { input: _, ...withoutInput } = entry;
  const entries = [entry, withoutInput];
  const mapping = Object.fromEntries([...top].map((key) => [key, entries]));
  return first === '-' || first === '[' ? [entries] : isFlow ? [mapping, entries] : [mapping];
}
