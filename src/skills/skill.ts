/** A folder with a `SKILL.md`. */
export interface Skill {
  /** The folder's name, which is what agents install it as. A skill at the root takes its frontmatter's name. */
  name: string;
  /** Its folder, relative to the root with forward slashes, or `.`. This is the skill's identity. */
  path: string;
  description: string;
  /** False under `disable-model-invocation`, in frontmatter that no agent can misread. */
  modelInvocable: boolean;
  /** The frontmatter as read, tolerant of what strict YAML rejects. */
  frontmatter: Record<string, unknown>;
  /** The paths in its eval folders that `SKILL.md` mentions, from its own folder. */
  mentionedEvalPaths: string[];
  /** A digest of as much of `SKILL.md` as an agent may list the skill from. */
  listedFrom: string;
  /** The same for each other file in its folder that bears on a listing, by its path from there. */
  sidecars?: Record<string, string>;
}

/** What one agent reads of a plugin: its own `plugin.json`, and its entry in that agent's marketplace. */
export interface PluginKeys {
  own?: Record<string, unknown>;
  entry?: Record<string, unknown>;
  /** Its own is no strict JSON object, so agents refuse it. */
  isCorrupt?: boolean;
}

export interface Plugin {
  /** What agents put before its skills' names. */
  name: string;
  folder: string;
  /** By where a `plugin.json` for that agent lies, from `folder`. In order of preference. */
  manifests: Map<string, PluginKeys>;
}

/** The skills that a user installs together. */
export interface Catalog {
  /** The plugin's name, or `all` where no manifest lists skills. Unique in a project. */
  name: string;
  manifest?: string;
  /** No two have the same name. */
  skills: Skill[];
  /** The plugin that each skill comes in, by the skill's path. */
  plugins?: ReadonlyMap<string, Plugin>;
}

/** Undefined for loose skills. Not for a union of catalogs, which may have several. */
export const pluginOfCatalog = ({ plugins }: Catalog): Plugin | undefined => plugins?.values().next().value;

/** The folder's name of each skill whose frontmatter gives it another, by that other name. */
export function aliasesOf(skills: readonly Skill[]): Map<string, string> {
  const taken = new Set(skills.map(({ name }) => name));
  const declared = skills.map(({ name, frontmatter }) => [String(frontmatter.name ?? name), name] as const);
  return new Map(declared.filter(([alias]) => !taken.has(alias)));
}

/** Whether this is the name of its folder, or that in its frontmatter. */
export function goesBy({ name, frontmatter }: Skill, called: string): boolean {
  return called === name || called === frontmatter.name;
}

/** Whether the prompt starts by calling the skill, as in `/name` or `/plugin:name`. */
export function callsByName(prompt: string, skill: Skill): boolean {
  const called = /^\s*\/(?:[^\s:]+:)?(\S+)/.exec(prompt)?.[1];
  return called !== undefined && goesBy(skill, called);
}

/** Differs between two skills wherever some agent could list them differently. Equal listings route alike. */
export function listingOf(skill: Skill): string {
  return JSON.stringify([skill.name, skill.listedFrom, skill.sidecars ?? {}]);
}
