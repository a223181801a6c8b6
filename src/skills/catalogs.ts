import { posix } from 'node:path';
import { groupsOf } from '../basics/group-by.js';
import { isObject } from '../basics/json.js';
import { lineOfFolders } from '../basics/paths.js';
import type { Problem } from '../basics/problem.js';
import { problemsOf } from '../basics/problem.js';
import type { Tree } from '../files/file-tree.js';
import { cleanPath, leaves, locate, realPath } from '../files/location.js';
import { readDocument } from '../files/read-document.js';
import type { Catalog, Skill } from './skill.js';

// By preference: repositories that serve several agents repeat one list in each agent's manifest.
const MARKETPLACES = ['.claude-plugin', '.github/plugin', '.agents/plugins', '.cursor-plugin', '.'].map((folder) =>
  posix.join(folder, 'marketplace.json'),
);
const PLUGIN_FILES = ['.claude-plugin', '.codex-plugin', '.cursor-plugin', '.github/plugin', '.'].map((folder) =>
  posix.join(folder, 'plugin.json'),
);

interface Search {
  root: string;
  files: Set<string>;
  /** The skills at or under each folder, also by way of symlinks. */
  skillsUnder: Map<string, Skill[]>;
  report(problem: Problem): void;
}

/** One catalog for each plugin that a manifest names, else one of all skills. */
export function findCatalogs(root: string, tree: Tree, skills: Skill[], report: Search['report']): Catalog[] {
  const search = { root, files: new Set(tree.files), skillsUnder: indexByFolder(skills, tree), report };
  const catalogs = publishedCatalogs(search) ?? unpublishedCatalogs(search, skills);
  const uses = new Map<string, number>();
  return catalogs.flatMap(withoutNamesakes).map((catalog) => {
    const use = (uses.get(catalog.name) ?? 0) + 1;
    uses.set(catalog.name, use);
    return use === 1 ? catalog : { ...catalog, name: `${catalog.name} (${use})` };
  });
}

function indexByFolder(skills: Skill[], tree: Tree): Map<string, Skill[]> {
  const index = new Map<string, Skill[]>();
  const add = (path: string, skill: Skill): void => {
    for (const folder of lineOfFolders(path)) index.get(folder)?.push(skill) ?? index.set(folder, [skill]);
  };
  for (const skill of skills) add(skill.path, skill);
  const linked = [...tree.links].map(([link, target]) => {
    const [from, to] = target.endsWith('SKILL.md') ? [posix.dirname(link), posix.dirname(target)] : [link, target];
    return { from, found: [...(index.get(to) ?? [])] };
  });
  for (const { from, found } of linked) for (const skill of found) add(from, skill);
  return index;
}

function publishedCatalogs(search: Search): Catalog[] | undefined {
  for (const manifest of MARKETPLACES) {
    const catalogs = marketplaceCatalogs(search, manifest);
    if (catalogs.length > 0) return catalogs;
  }
  const own = pluginCatalog(search, '.');
  return own.manifest && own.skills.length > 0 ? [own] : undefined;
}

/** With no manifest at the root nothing says that a skill is unpublished, so those outside any plugin stay together. */
function unpublishedCatalogs(search: Search, skills: Skill[]): Catalog[] {
  const isPlugin = (folder: string): boolean =>
    folder !== '.' &&
    !search.files.has(`${folder}/SKILL.md`) &&
    PLUGIN_FILES.some((file) => search.files.has(`${folder}/${file}`));
  const plugins = [...search.skillsUnder.keys()].filter(isPlugin).map((folder) => pluginCatalog(search, folder));
  const taken = new Set(plugins.flatMap((plugin) => plugin.skills));
  const rest = { name: 'all', skills: skills.filter((skill) => !taken.has(skill)) };
  return [...plugins, rest].filter((catalog) => catalog.skills.length > 0);
}

function marketplaceCatalogs(search: Search, manifest: string): Catalog[] {
  const { plugins, metadata } = readManifest(search, manifest);
  const pluginRoot = isObject(metadata) && typeof metadata.pluginRoot === 'string' ? metadata.pluginRoot : '.';
  return (Array.isArray(plugins) ? plugins : []).filter(isObject).flatMap((plugin) => {
    const source = isObject(plugin.source) && plugin.source.source === 'local' ? plugin.source.path : plugin.source;
    // Any other source is another repository.
    if (source !== undefined && typeof source !== 'string') return [];
    const folder = cleanPath(source?.startsWith('.') ? source : `${pluginRoot}/${source ?? '.'}`);
    const skills = plugin.skills
      ? listed(search, manifest, folder, plugin.skills)
      : pluginCatalog(search, folder).skills;
    return skills.length > 0 ? [{ name: nameOf(plugin, folder), manifest, skills }] : [];
  });
}

function pluginCatalog(search: Search, folder: string): Catalog {
  const manifest = PLUGIN_FILES.map((file) => posix.join(folder, file)).find((file) => search.files.has(file));
  const plugin = manifest ? readManifest(search, manifest) : {};
  const name = nameOf(plugin, folder);
  if (manifest && plugin.skills) return { name, manifest, skills: listed(search, manifest, folder, plugin.skills) };
  const itself = search.skillsUnder.get(folder)?.filter((skill) => skill.path === folder) ?? [];
  return { name, manifest, skills: search.skillsUnder.get(posix.join(folder, 'skills')) ?? itself };
}

function nameOf(plugin: Record<string, unknown>, folder: string): string {
  return typeof plugin.name === 'string' ? plugin.name : folder;
}

function listed(search: Search, manifest: string, folder: string, entries: unknown): Skill[] {
  return [entries].flat().flatMap((entry) => {
    if (typeof entry !== 'string') return [];
    const path = cleanPath(`${folder}/${entry}`.replace(/[\\/]SKILL\.md$/, ''));
    const found = search.skillsUnder.get(path) ?? search.skillsUnder.get(realPath(search.root, path) ?? '');
    const location = found ? 'folder' : locate(search.root, path);
    if (location === 'missing' || location === 'outside') {
      search.report({
        level: 'warning',
        code: 'missing-skill',
        message: `The manifest lists ${entry}, which ${leaves(path) ? 'is outside the repository' : 'is not here'}.`,
        remedy: 'Correct or remove the entry.',
        file: manifest,
      });
    }
    return found ?? [];
  });
}

function readManifest(search: Search, path: string): Record<string, unknown> {
  if (!search.files.has(path)) return {};
  try {
    const { value } = readDocument(search.root, path);
    return isObject(value) ? value : {};
  } catch (error) {
    for (const problem of problemsOf(error)) search.report({ ...problem, level: 'warning' });
    return {};
  }
}

/** Two skills of one name cannot be installed together, so each gets a copy of the catalog in which it has the name. */
function withoutNamesakes(catalog: Catalog): Catalog[] {
  const groups = groupsOf(new Set(catalog.skills), (skill) => skill.name);
  return Array.from({ length: Math.max(...groups.map((group) => group.length)) }, (_, copy) => ({
    ...catalog,
    skills: groups.flatMap((group) => group[copy] ?? group.slice(0, 1)),
  }));
}
