// The `plugin.json` that a trial gets. An agent that is given a folder reads no marketplace, so the entry is merged in.
import { posix } from 'node:path';
import { isObject } from '../basics/json.js';
import { isUnder } from '../basics/paths.js';
import { cleanPath } from '../files/location.js';
import type { PluginKeys } from './skill.js';

type Keys = Record<string, unknown>;

/** The keys that declare a plugin's parts, each with where the part lies by default. */
export const DEFAULT_PLACES = {
  commands: 'commands',
  agents: 'agents',
  outputStyles: 'output-styles',
  workflows: 'workflows',
  hooks: 'hooks/hooks.json',
  mcpServers: '.mcp.json',
  lspServers: '.lsp.json',
  monitors: 'monitors/monitors.json',
  settings: 'settings.json',
  bin: 'bin',
};
export type Component = keyof typeof DEFAULT_PLACES;

/** A manifest's own list of these takes the default folder's place. A marketplace's adds to it. */
const FOLDERS: Component[] = ['commands', 'agents', 'outputStyles', 'workflows'];
/** What people read. An agent only checks their types. */
const LABELS = new Set(
  '$schema version description author homepage repository license keywords category tags displayName interface'.split(
    ' ',
  ),
);

/** Whether a file that lies in a part's place is such a part. */
export function isOfKind(file: string, component: Component): boolean {
  return !FOLDERS.includes(component) || file.endsWith(component === 'workflows' ? '.js' : '.md');
}

/** `filesAt` lists the Markdown files in a folder of the plugin. */
export function mergedKeys({ own, entry }: PluginKeys, filesAt: (path: string) => string[]): Keys {
  const keys: Keys = {
    name: entry?.name,
    ...(entry?.dependencies !== undefined && { dependencies: entry.dependencies }),
    // The entry's settings count only where it stands in for a `plugin.json`.
    ...(own ?? (entry?.userConfig !== undefined && { userConfig: entry.userConfig })),
  };
  for (const [key, place] of Object.entries(DEFAULT_PLACES)) {
    const added = entry?.[key];
    // An installation takes no workflows from the entry.
    if (added === undefined || key === 'workflows') continue;
    const byDefault = FOLDERS.includes(key as Component) ? filesAt(place).map((file) => `./${file}`) : [];
    const before = [keys[key] ?? byDefault].flat();
    keys[key] = before.length > 0 ? [...new Set([...before, added].flat())] : added;
  }
  return keys;
}

/** The paths, from the plugin's folder, at which an agent looks for one kind of part. */
export function placesOf(keys: Keys, component: Component): string[] {
  const written = [keys[component]].flat().flatMap((each) => {
    const sources = isObject(each) && component === 'commands' ? Object.values(each).filter(isObject) : [];
    return [each, ...sources.map(({ source }) => source)].filter((path) => typeof path === 'string');
  });
  const isReplaced = FOLDERS.includes(component) && keys[component] !== undefined;
  return [...(isReplaced ? [] : [DEFAULT_PLACES[component]]), ...written.map(cleanPath)];
}

/** The manifest for a copy of the plugin whose skills lie at `places`, and that has no others. */
export function manifestFor(keys: Keys, places: string[]): string {
  const written = [keys.skills ?? []].flat().filter((entry) => typeof entry === 'string');
  const kept = written.filter((entry) => places.some((place) => isUnder(place, cleanPath(entry))));
  const searched = new Set(['skills', ...kept.map(cleanPath)]);
  const unlisted = places.filter((place) => !searched.has(place) && !searched.has(posix.dirname(place)));
  const skills = [...kept, ...unlisted.map((place) => (place === '.' ? './' : `./${place}`))];
  const changed = {
    // An agent would refuse a plugin whose dependencies it has not installed itself.
    dependencies: undefined,
    // Whoever uses such a plugin has switched it on. Claude Code would skip it without a word.
    ...(keys.defaultEnabled === false && { defaultEnabled: undefined }),
    skills: skills.length > 0 ? skills : undefined,
  };
  return JSON.stringify({ ...keys, ...changed }, null, 2);
}

/** Whether a label holds the kind of value that an agent accepts. */
function shapeOf(value: unknown): unknown {
  if (Array.isArray(value)) return [...new Set(value.map((item) => typeof item))];
  if (isObject(value)) return { name: typeof value.name };
  return typeof value === 'string' ? URL.canParse(value) : typeof value;
}

const USUAL_SHAPES: Record<string, string[]> = {
  author: ['{"name":"string"}'],
  homepage: ['true'],
  keywords: ['["string"]', '[]'],
  tags: ['["string"]', '[]'],
  interface: ['{"name":"undefined"}', '{"name":"string"}'],
};

/** What of a manifest can change a trial. A new version number cannot, but an `author` that is a string breaks it. */
export function effectOf({ skills = [], ...keys }: Keys): Keys {
  const entries = Object.entries(keys).flatMap(([key, value]) => {
    if (!LABELS.has(key)) return [[key, value]];
    const shape = JSON.stringify(shapeOf(value));
    return (USUAL_SHAPES[key] ?? ['true', 'false']).includes(shape) ? [] : [[key, shape]];
  });
  const hasOddPath = [skills].flat().some((entry) => !/^\.(?:\/|$)/.test(String(entry)));
  return { ...Object.fromEntries(entries), hasOddPath };
}
