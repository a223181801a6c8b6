// What makes Claude Code refuse a plugin that a marketplace offers. A trial installs from a folder, and never meets it.
import { childOf } from '../basics/json.js';
import type { Plugin } from './skill.js';

export const CLAUDE_MARKETPLACE = '.claude-plugin/marketplace.json';
const OWN_MANIFEST = '.claude-plugin/plugin.json';

const PARTS = ['skills', 'commands', 'agents', 'hooks', 'outputStyles'];

const isText = (value: unknown): boolean => typeof value === 'string';
const isName = (value: unknown): boolean => typeof value === 'string' && /^[^ ]+$/.test(value);
const isPerson = (value: unknown): boolean => isText(childOf(value, 'name'));
const isPath = (value: unknown): boolean => typeof value !== 'string' || /^\.(?:\/|$)/.test(value);

const SHAPES: [keys: string[], fits: (value: unknown) => boolean, wanted: string][] = [
  [['name'], isName, 'a text with no spaces'],
  [['version', 'description', 'homepage', 'repository', 'license', 'category'], isText, 'a text'],
  [['keywords', 'tags'], (value) => Array.isArray(value) && value.every(isText), 'a list of texts'],
  [['author'], isPerson, 'an object with a "name"'],
  [['strict'], (value) => typeof value === 'boolean', 'true or false'],
  [['skills'], (value) => [value].flat().every(isPath), 'paths that start with ./'],
];

/** Why the plugin cannot be installed from this marketplace, and what to do. Undefined if nothing is known to stop it. */
export function refusalOf(marketplace: unknown, plugin: Plugin): string | undefined {
  if (!isName(childOf(marketplace, 'name'))) return 'Give the marketplace a "name" with no spaces.';
  if (!isPerson(childOf(marketplace, 'owner')))
    return 'Give the marketplace an "owner" that is an object with a "name".';
  const { entry = {}, own } = plugin.manifests.get(OWN_MANIFEST) ?? {};
  for (const [keys, fits, wanted] of SHAPES) {
    const key = keys.find((each) => entry[each] !== undefined && !fits(entry[each]));
    if (key) return `Its entry's "${key}" must be ${wanted}.`;
  }
  const hasRoot = childOf(childOf(marketplace, 'metadata'), 'pluginRoot') !== undefined;
  if (!hasRoot && !isPath(entry.source)) return `Its entry's "source" must start with ./.`;
  const part = own && entry.strict === false && PARTS.find((key) => entry[key]);
  return part ? `It has a plugin.json, and its entry has "${part}". Remove the entry's "strict": false.` : undefined;
}
