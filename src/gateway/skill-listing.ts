/** Where a list of `- name: description` lines begins: Claude Code's, and Codex's. */
const LIST_HEADING = /skills are available for use with the Skill tool:|### Available skills/;
/** Gemini CLI, Copilot CLI and OpenCode list skills as elements. */
const ELEMENT = /<skill>\s*<name>([^<]*)<\/name>\s*(?:<description>\s*([^<\s])?)?/g;

function* textsOf(request: unknown): Generator<string> {
  const pending = [request];
  for (const value of pending) {
    if (typeof value === 'string') yield value;
    else if (value && typeof value === 'object') for (const part of Object.values(value)) pending.push(part);
  }
}

function* entriesOf(text: string): Generator<[name: string, described: boolean]> {
  const start = text.search(LIST_HEADING);
  if (start >= 0) {
    for (const [, name = '', rest = ''] of text.slice(start).matchAll(/^- (\S+?)(?: \(\S+\))?(?::? (.*)|:)?$/gm)) {
      yield [name, rest.trim() !== '' && !/^\s*\((file|path): /.test(rest)];
    }
  }
  if (text.includes('<available_skills>')) {
    for (const [, name = '', first] of text.matchAll(ELEMENT)) yield [name.trim(), first !== undefined];
  }
}

/** Those of `skills` that a request lists by name alone; undefined if it lists no skills. */
export function undescribedIn(request: unknown, skills: string[]): string[] | undefined {
  const listed = new Map<string, boolean>();
  for (const text of textsOf(request)) {
    // A description may itself hold a bullet with a skill's name, so one described entry is enough.
    for (const [name, described] of entriesOf(text)) listed.set(name, described || listed.get(name) === true);
  }
  // A plugin's skill is listed as `plugin:skill`.
  const inPlugins = new Map([...listed].map(([name, described]) => [name.replace(/^[^:]*:/, ''), described]));
  return listed.size > 0 ? skills.filter((skill) => (listed.get(skill) ?? inPlugins.get(skill)) === false) : undefined;
}
