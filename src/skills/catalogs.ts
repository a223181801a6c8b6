import { posix } from 'node:path';
import { groupBy, groupsOf, uniqueBy } from '../basics/group-by.js';
import { isObject } from '../basics/json.js';
import { isUnder, lineOfFolders } from '../basics/paths.js';
import type { Problem } from '../basics/problem.js';
import type { Tree } from '../files/file-tree.js';
import { cleanPath, leaves, locate, realPath } from '../files/location.js';
import { readTextIfAble } from '../files/read-text.js';
import { addSidecars } from './listing.js';
import { Manifest } from './manifest.js';
import { rootPathsIn } from './mentions.js';
import { rankOf } from './namesakes.js';
import { skillFileOf } from './read-skill.js';
import { type Catalog, type Plugin, type PluginKeys, pluginOfCatalog, type Skill } from './skill.js';

// By preference: repositories that serve several agents repeat one list in each agent's manifest.
const MARKETPLACES = ['.claude-plugin', '.github/plugin', '.agents/plugins', '.cursor-plugin', '.'].map((folder) =>
  posix.join(folder, 'marketplace.json'),
);
export const PLUGIN_FILES = ['.claude-plugin', '.codex-plugin', '.cursor-plugin', '.github/plugin', '.'].map((folder) =>
  posix.join(folder, 'plugin.json'),
);
/** A `plugin.json` in such a folder is the manifest of the plugin around it. */
const MANIFEST_FOLDER = /(?:^|\/)(?:\.\w+-plugin|\.github\/plugin)$/;
/** What keeps a folder in git until it has skills. A README elsewhere may be a misnamed skill. */
const PLACEHOLDER = /(?:^|\/)(?:\.[^/]+|skills\/README[^/]*)$/i;

interface Search {
  root: string;
  files: Set<string>;
  /** The skills at or under each folder, also by way of symlinks. */
  skillsUnder: Map<string, Skill[]>;
  /** The folders that hold a `SKILL.md`, left-out skills and symlinks included, and all folders above them. */
  withSkillFile: Set<string>;
  /** Whether a skill in this folder would be left out, as test data or a template is. */
  isLeftOut(folder: string): boolean;
  /** Whether this folder is there and holds only placeholders. */
  isVacant(folder: string): boolean;
  report(problem: Problem): void;
  /** The plugins with no skills that were met so far. */
  withoutSkills: Plugin[];
}

/**
 * One catalog for each plugin that a manifest names, else one of all skills, and the plugins that the root's manifest
 * leaves out. A plugin with no skills has no catalog. Also gives the skills their `sidecars`.
 */
export function findCatalogs(
  root: string,
  tree: Tree,
  allFiles: string[],
  skills: Skill[],
  isLeftOut: Search['isLeftOut'],
  report: Search['report'],
): { catalogs: Catalog[]; unlisted: Catalog[]; withoutSkills: Plugin[] } {
  addSidecars(root, tree, skills);
  const problems: Problem[] = [];
  const search: Search = {
    root,
    files: new Set(tree.files.filter((file) => /(?:plugin\.json|marketplace\.json|SKILL\.md)$/.test(file))),
    skillsUnder: indexByFolder(skills, tree),
    withSkillFile: foldersWithSkillFile(tree),
    isLeftOut,
    isVacant(folder) {
      const inside = allFiles.filter((file) => file.startsWith(`${folder}/`));
      return inside.length > 0 && inside.every((file) => PLACEHOLDER.test(file));
    },
    report: (problem) => void problems.push(problem),
    withoutSkills: [],
  };
  const published = publishedCatalogs(search);
  const found = published ?? unpublishedCatalogs(search, skills);
  uniqueBy(problems, ({ file, message }) => `${file}\n${message}`).forEach(report);
  const uses = new Map<string, number>();
  const catalogs = found.flatMap(withoutNamesakes).map((catalog) => {
    const use = (uses.get(catalog.name) ?? 0) + 1;
    uses.set(catalog.name, use);
    return use === 1 ? catalog : { ...catalog, name: `${catalog.name} (${use})` };
  });
  const folders = new Set(
    catalogs.flatMap(({ plugins }) => [...(plugins?.values() ?? [])].map(({ folder }) => folder)),
  );
  const isUnlisted = ({ plugins }: Catalog): boolean =>
    [...(plugins?.values() ?? [])].some(({ folder }) => !folders.has(folder));
  const nested = published ? unpublishedCatalogs({ ...search, report: () => {} }, skills) : [];
  const unlisted = nested.filter(isUnlisted);
  const drafts = published ? draftCatalogs(root, skills, [...catalogs, ...unlisted]) : [];
  return {
    catalogs,
    unlisted: [...unlisted, ...drafts].flatMap(withoutNamesakes),
    withoutSkills: search.withoutSkills,
  };
}

/** A skill that no manifest lists, and that uses the files of the plugin it lies in, can only be tested in that plugin. */
function draftCatalogs(root: string, skills: Skill[], catalogs: Catalog[]): Catalog[] {
  const taken = new Set(catalogs.flatMap((catalog) => catalog.skills));
  const byFolder = new Map(catalogs.toReversed().map((catalog) => [pluginOfCatalog(catalog)?.folder, catalog]));
  const drafts = skills.filter(
    (skill) => !taken.has(skill) && rootPathsIn(readTextIfAble(root, skillFileOf(skill.path)) ?? '').paths.length > 0,
  );
  const homeOf = ({ path }: Skill): Catalog | undefined =>
    byFolder.get(lineOfFolders(path).find((each) => byFolder.has(each)) ?? '');
  return [...groupBy(drafts, homeOf)].flatMap(([home, own]) => {
    const listed = home && pluginOfCatalog(home);
    if (!listed) return [];
    const [all, plugin] = [[...home.skills, ...own], { ...listed }];
    return {
      ...home,
      name: `${home.name} (with drafts)`,
      skills: all,
      plugins: new Map(all.map(({ path }) => [path, plugin])),
    };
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

function foldersWithSkillFile({ files, links }: Tree): Set<string> {
  const isSkillFile = (file: string): boolean => file === 'SKILL.md' || file.endsWith('/SKILL.md');
  const real = new Set(files.filter(isSkillFile).flatMap((file) => lineOfFolders(posix.dirname(file))));
  return new Set([...real, ...[...links].flatMap(([link, target]) => (real.has(target) ? lineOfFolders(link) : []))]);
}

/** Every manifest at the root is read, since each serves some agent's users. The first with skills gives the catalogs. */
function publishedCatalogs(search: Search): Catalog[] | undefined {
  const offered = manifestsAt(search, MARKETPLACES).map((manifest) => marketplaceCatalogs(search, manifest));
  const own = pluginCatalog(search, '.');
  noteIfWithoutSkills(search, own);
  return offered.find((catalogs) => catalogs.length > 0) ?? (own.manifest && own.skills.length > 0 ? [own] : undefined);
}

/** With no manifest at the root nothing says that a skill is unpublished, so those outside any plugin stay together. */
function unpublishedCatalogs(search: Search, skills: Skill[]): Catalog[] {
  const isPlugin = (folder: string): boolean =>
    folder !== '.' &&
    !MANIFEST_FOLDER.test(folder) &&
    !search.files.has(`${folder}/SKILL.md`) &&
    PLUGIN_FILES.some((file) => search.files.has(`${folder}/${file}`));
  // A plugin whose last skill has gone may still list it.
  const withManifest = [...search.files].flatMap((file) => /^(.+)\/\.\w+-plugin\/plugin\.json$/.exec(file)?.[1] ?? []);
  const isOwn = (folder: string): boolean =>
    !/(?:^|\/)(?:node_modules|_*tests?_*|fixtures?|templates?|examples?)(?:\/|$)/.test(folder) &&
    !search.isLeftOut(folder) &&
    !lineOfFolders(folder).some((each) => search.files.has(`${each}/SKILL.md`));
  const folders = new Set([...search.skillsUnder.keys(), ...withManifest.filter(isOwn)]);
  const plugins = [...folders].filter(isPlugin).map((folder) => pluginCatalog(search, folder));
  for (const plugin of plugins) noteIfWithoutSkills(search, plugin);
  const taken = new Set(plugins.flatMap((plugin) => plugin.skills));
  const rest = { name: 'all', skills: skills.filter((skill) => !taken.has(skill)) };
  return [...plugins, rest].filter((catalog) => catalog.skills.length > 0);
}

function noteIfWithoutSkills(search: Search, { plugin, skills }: { plugin?: Plugin; skills: Skill[] }): void {
  if (plugin && skills.length === 0) search.withoutSkills.push(plugin);
}

function manifestsAt(search: Search, paths: string[]): Manifest[] {
  const found = paths.filter((path) => search.files.has(path));
  return found.map((path) => new Manifest(search.root, path, isForAgents(search, path) ? search.report : () => {}));
}

/** Outside an agent's own folder, these names are other tools' too. */
function isForAgents({ root, withSkillFile }: Search, manifest: string): boolean {
  if (/(?:(?:^|\/)\.\w+-plugin|\.github\/plugin|\.agents\/plugins)\/[^/]+$/.test(manifest)) return true;
  const text = readTextIfAble(root, manifest) ?? '';
  if (manifest === 'marketplace.json') return text.includes('"source"');
  return (
    text.includes('"skills"') || (manifest !== 'plugin.json' && withSkillFile.has(posix.join(manifest, '../skills')))
  );
}

function marketplaceCatalogs(search: Search, manifest: Manifest): Catalog[] {
  return manifest.plugins().flatMap((plugin) => {
    const owner = `The plugin "${nameOf(plugin, '')}"`;
    const folder = sourceOf(search, manifest, plugin, owner);
    if (folder === undefined) return [];
    const own = pluginCatalog(search, folder);
    const inEntry = listed(search, manifest, folder, manifest.skills(plugin, owner));
    // Claude Code takes an entry's list for the whole only where the plugin is the marketplace's own folder.
    const isAdded = isClaudes(manifest) && (folder !== '.' || isEmptyList(plugin.skills));
    const skills =
      inEntry && isAdded ? withDefaults(search, folder, [...inEntry, ...own.listed]) : (inEntry ?? own.skills);
    const declared = pluginOf(folder, own.manifests, [pluginFileFor(manifest.path), plugin]);
    noteIfWithoutSkills(search, { plugin: declared, skills });
    const plugins = bySkill(skills, declared);
    return skills.length > 0 ? [{ name: nameOf(plugin, folder), manifest: manifest.path, skills, plugins }] : [];
  });
}

/** Where the agent that reads this marketplace looks for a plugin's manifest. */
function pluginFileFor(marketplace: string): string {
  return posix.join(posix.dirname(marketplace).replace('.agents/plugins', '.codex-plugin'), 'plugin.json');
}

type Declared = [file: string, keys: Record<string, unknown>, isCorrupt?: boolean];

/** A plugin's own manifest names it, where the marketplace's agent reads one. */
function pluginOf(folder: string, own: Declared[], entry?: Declared): Plugin | undefined {
  const manifests = new Map<string, PluginKeys>(entry && [[entry[0], { entry: entry[1] }]]);
  for (const [file, keys, isCorrupt] of own) manifests.set(file, { ...manifests.get(file), own: keys, isCorrupt });
  const [first] = manifests.values();
  if (!first) return undefined;
  const fallback = folder === '.' ? 'plugin' : posix.basename(folder);
  return { name: nameOf({ ...first.entry, ...first.own }, fallback), folder, manifests };
}

function bySkill(skills: Skill[], plugin: Plugin | undefined): Catalog['plugins'] {
  return plugin && new Map(skills.map(({ path }) => [path, plugin]));
}

/** A plugin's folder. Undefined where it is in another repository, or nowhere. */
function sourceOf(
  search: Search,
  manifest: Manifest,
  plugin: Record<string, unknown>,
  owner: string,
): string | undefined {
  const written = plugin.source;
  const source = isObject(written) && written.source === 'local' ? written.path : written;
  if (isObject(source) && typeof source.source === 'string') return undefined;
  if (typeof source !== 'string') {
    manifest.warn(`${owner} has no usable "source".`, 'Give its folder, as in "source": "./".');
    if (source !== undefined) return undefined;
  } else if (/^[\w+-]+:\/\/|^git@/.test(source)) return undefined;
  const { metadata } = manifest.keys ?? {};
  const pluginRoot = isObject(metadata) && typeof metadata.pluginRoot === 'string' ? metadata.pluginRoot : '.';
  const [folder, underRoot] = [cleanPath(source ?? '.'), cleanPath(`${pluginRoot}/${source ?? '.'}`)];
  // Agents differ on whether `./name` starts at `pluginRoot`.
  const tried = source?.startsWith('.') ? [folder, underRoot] : [underRoot];
  const found = tried.find((path) => search.withSkillFile.has(path) || locate(search.root, path) === 'folder');
  if (found === undefined) {
    manifest.warn(
      `${owner} has the source ${source}, which is no folder here.`,
      'Correct or remove the entry.',
      'missing-skill',
    );
  }
  return found;
}

function pluginCatalog(
  search: Search,
  folder: string,
): Catalog & { plugin?: Plugin; manifests: Declared[]; listed: Skill[] } {
  const paths = PLUGIN_FILES.map((file) => posix.join(folder, file));
  const found = manifestsAt(search, paths);
  const [first] = found.map((manifest) => {
    const entries = manifest.keys && manifest.skills(manifest.keys, 'The plugin');
    return { manifest, skills: listed(search, manifest, folder, entries) };
  });
  const itself = search.skillsUnder.get(folder)?.filter((skill) => skill.path === folder) ?? [];
  const named = first?.skills && isClaudes(first.manifest) ? withDefaults(search, folder, first.skills) : first?.skills;
  const skills = named ?? search.skillsUnder.get(posix.join(folder, 'skills')) ?? itself;
  const manifests = found.map(
    ({ path, keys = {}, isStrict }): Declared => [posix.relative(folder, path), keys, !isStrict],
  );
  const plugin = pluginOf(folder, manifests);
  return {
    name: nameOf(first?.manifest.keys ?? {}, folder),
    manifest: first?.manifest.path,
    skills,
    plugin,
    plugins: bySkill(skills, plugin),
    manifests,
    listed: first?.skills ?? [],
  };
}

const isClaudes = ({ path }: Manifest): boolean => posix.basename(posix.dirname(path)) === '.claude-plugin';
const isEmptyList = (value: unknown): boolean => Array.isArray(value) && value.length === 0;

/** Claude Code loads the folders right under a plugin's `skills/`, links included, beside those that are listed. */
function withDefaults(search: Search, folder: string, skills: Skill[]): Skill[] {
  const home = posix.join(folder, 'skills');
  const isOnTop = ({ path }: Skill): boolean => posix.dirname(path) === home || !isUnder(path, home);
  return [...new Set([...skills, ...(search.skillsUnder.get(home) ?? []).filter(isOnTop)])];
}

function nameOf(plugin: Record<string, unknown>, folder: string): string {
  return typeof plugin.name === 'string' ? plugin.name : folder;
}

function listed(search: Search, manifest: Manifest, folder: string, entries?: string[]): Skill[] | undefined {
  return entries?.flatMap((entry) => {
    const path = cleanPath(`${folder}/${entry}`.replace(/[\\/]SKILL\.md$/, ''));
    const real = search.skillsUnder.has(path) ? path : (realPath(search.root, path) ?? path);
    if (!search.withSkillFile.has(real) && !search.isVacant(real)) {
      const fault = leaves(real) ? 'is outside the repository' : 'leads to no SKILL.md';
      manifest.warn(`The manifest lists ${entry}, which ${fault}.`, 'Correct or remove the entry.', 'missing-skill');
    }
    return search.skillsUnder.get(real) ?? [];
  });
}

/** Two skills of one name cannot be installed together, so each gets a copy of the catalog in which it has the name. */
function withoutNamesakes(catalog: Catalog): Catalog[] {
  const groups = groupsOf(new Set(catalog.skills), (skill) => skill.name);
  // The other skills' cases run in the first catalog, so it must have the originals.
  if (!catalog.manifest) for (const group of groups) group.sort((a, b) => rankOf(a) - rankOf(b));
  return Array.from({ length: Math.max(...groups.map((group) => group.length)) }, (_, copy) => ({
    ...catalog,
    skills: groups.flatMap((group) => group[copy] ?? group.slice(0, 1)),
  }));
}
