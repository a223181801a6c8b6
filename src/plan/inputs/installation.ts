// Which skills and plugins a trial has installed, and which of their files can change it.

import { posix } from 'node:path';
import { groupBy } from '../../basics/group-by.js';
import { kept, memoize, memoizeWeakly } from '../../basics/memoize.js';
import { commandsIn, instructionsIn, namesIn, skillsCalledIn } from '../../skills/mentions.js';
import { areRivals } from '../../skills/namesakes.js';
import { skillFileOf } from '../../skills/read-skill.js';
import { type Catalog, type Plugin, pluginOfCatalog, type Skill } from '../../skills/skill.js';
import type { Contents } from './contents.js';
import type { CopiedFile, Files } from './fingerprints.js';
import { firstCatalogsIn, type PluginContents, pluginIn, pluginOfSkill } from './plugin-contents.js';

export interface Installation {
  skills: Skill[];
  /** The plugins that some of those skills come in, each with the paths of all its own. */
  plugins: Map<PluginContents, Set<string>>;
  /** All that the plugins and the other skills add to the trial's inputs. */
  part?: { values: unknown; files: Files[] };
}

function pluginsOf(contents: Contents, catalogs: Catalog[], others: Plugin[] = []): Installation['plugins'] {
  const members = catalogs.flatMap(({ skills, plugins }) =>
    skills.map(({ path }) => ({ path, plugin: pluginIn(contents, plugins?.get(path)) })),
  );
  const groups = [...groupBy(members, ({ plugin }) => plugin)].flatMap(([plugin, own]) =>
    plugin ? [[plugin, new Set(own.map(({ path }) => path))] as const] : [],
  );
  for (const other of others.flatMap((each) => pluginIn(contents, each) ?? [])) groups.push([other, new Set()]);
  return new Map(groups.sort(([a], [b]) => (a.plugin.name < b.plugin.name ? -1 : 1)));
}

const withMeant = (owner: PluginContents, files: CopiedFile[]): CopiedFile[][] => [files, owner.meantBy(files)];

/** Until a skill has fired, only listings and the parts that act by themselves play a part. */
export const forCatalog = memoizeWeakly((contents: Contents) =>
  memoize((catalog: Catalog | undefined): Installation => {
    const skills = catalog?.skills ?? [];
    const plugins = pluginsOf(contents, catalog ? [catalog] : []);
    const nameOf = new Map(skills.map(({ path, name }) => [path, name]));
    const values = [...plugins].map(([each, paths]) => {
      const members = plugins.size > 1 || paths.size < skills.length ? [...paths].map((path) => nameOf.get(path)) : [];
      return [each.effect(), each.listing(), members.sort()];
    });
    const files = [...plugins.keys()].flatMap((each) => [
      each.active,
      each.meantByActive(),
      each.active.length > 0 ? each.unclaimed() : [],
    ]);
    return { skills, plugins, part: plugins.size > 0 ? { values, files } : undefined };
  }),
);

/** What a routing prompt puts before the model by naming a command, and by the commands and subagents which that names. */
export function calledIn(prompt: string, contents: Contents, plugins: Installation['plugins']): Files[] {
  if (!prompt.includes('/')) return [];
  const { namesInFiles } = indexOf(contents);
  const names = new Set(commandsIn(prompt));
  const lists: Files[] = [];
  for (const name of names) {
    for (const owner of plugins.keys()) {
      const files = [owner.callable.commands, owner.callable.agents].flatMap((each) => each.get(name) ?? []);
      for (const own of files.map(owner.ofCallable)) {
        lists.push(...withMeant(owner, own));
        for (const next of namesInFiles(own)) names.add(next);
      }
    }
  }
  return lists;
}

/** Skills by the names that agents know them by: their folder's, and their frontmatter's where no folder has that. */
function byEitherName(skills: Skill[], spell = (name: string): string => name): Map<string, Skill[]> {
  const declared = groupBy(skills, ({ name, frontmatter }) => spell(String(frontmatter.name ?? name)));
  return new Map([...declared, ...groupBy(skills, ({ name }) => spell(name))]);
}

/** What is known of one tree's skills, each worked out once. */
export const indexOf = memoizeWeakly((contents: Contents) => {
  const { project, references } = contents;
  const proseOf = (files: CopiedFile[]): string[] =>
    files.flatMap(({ path }) => (/\.md$/i.test(path) ? references.textOf(path) : []));
  const instructions = memoize((path: string): string => {
    const throughRoot = pluginOfSkill(contents, { path })?.usedBy(path) ?? [];
    return [...contents.textsOf(path, /\.md$/i), ...proseOf(throughRoot)].map(instructionsIn).join('\n');
  });
  const inMeant = (path: string): string => {
    const plugin = pluginOfSkill(contents, { path });
    const files = plugin?.meantBySkill(path).filter((file) => !plugin.files.isInSkill(file.path)) ?? [];
    return proseOf(files).map(instructionsIn).join('\n');
  };
  const byFile = new Map(project.skills.map((skill) => [skillFileOf(skill.path), skill]));
  return {
    byName: byEitherName(project.skills),
    namesInSkill: memoize((path: string) => [...namesIn(instructions(path)), ...skillsCalledIn(inMeant(path))]),
    calledBy: memoize((path: string) => skillsCalledIn(instructions(path))),
    instructions,
    namesInFiles: memoize((files: CopiedFile[]) => namesIn(proseOf(files).join('\n'))),
    /** The skills whose `SKILL.md` it gives the path of. */
    linkedBy: memoize((path: string): Skill[] =>
      contents.ofSkill({ path }).flatMap((file) => {
        const text = 'path' in file && file.to.endsWith('.md') ? references.textOf(file.path) : '';
        const links = (text.includes('SKILL.md') && instructionsIn(text).match(/(?:\.\.\/)+[\w./-]*SKILL\.md/g)) || [];
        const folders = [posix.join(path, file.to, '..'), path];
        return links.flatMap((link) => folders.flatMap((folder) => byFile.get(posix.join(folder, link)) ?? []));
      }),
    ),
  };
});

/** The plugin of this repository that goes by this name, in its manifest or in a marketplace, and its catalog if any. */
export function dependencyNamed(
  { project }: Contents,
  name: string,
): { plugin: Plugin; catalog?: Catalog } | undefined {
  const isNamed = (plugin: Plugin): boolean =>
    plugin.name === name || [...plugin.manifests.values()].some(({ entry }) => entry?.name === name);
  const all = [
    ...[...project.catalogs, ...(project.unlisted ?? [])].flatMap((catalog) => {
      const plugin = pluginOfCatalog(catalog);
      return plugin ? { plugin, catalog } : [];
    }),
    ...(project.withoutSkills ?? []).map((plugin) => ({ plugin })),
  ];
  return all.find(({ plugin }) => isNamed(plugin));
}

/**
 * The skill of this name in the plugin that the name starts with, or else by preference in the same catalog. A prefix
 * that is no plugin's is passed over where that leaves no doubt.
 */
export function siblingNamed(contents: Contents, name: string, catalog?: Catalog): Skill | undefined {
  const [, prefix, bare = name] = /^([^:]+):(.*)/s.exec(name) ?? [];
  const namesakes = indexOf(contents).byName.get(bare) ?? [];
  const plugin = prefix === undefined ? undefined : dependencyNamed(contents, prefix);
  if (plugin) return namesakes.find((skill) => plugin.catalog?.skills.includes(skill));
  const found = namesakes.find((skill) => catalog?.skills.includes(skill)) ?? namesakes[0];
  return prefix !== undefined && found && namesakes.some((each) => areRivals(each, found)) ? undefined : found;
}

export interface Wanted {
  skill: Skill;
  /** The catalog whose plugin it is installed in. */
  catalog?: Catalog;
  siblings: Skill[];
  /** The words of the case that may name a skill or a command. */
  names: string[];
  /** Only the skill and `siblings`, as loose folders. */
  alone: boolean;
}

/**
 * The skill, the siblings that it is given or links to, the whole of each one's plugin, and what those depend on. The
 * plugins that have no skills come last.
 */
function installed(contents: Contents, { skill, catalog, siblings, alone }: Wanted): [Set<Skill>, Catalog[], Plugin[]] {
  const [{ linkedBy }, catalogOf] = [indexOf(contents), firstCatalogsIn(contents)];
  const asked = new Set([skill, ...siblings]);
  if (alone || contents.settings.install === 'alone') return [asked, [], []];
  const catalogs = new Set<Catalog>();
  for (const each of asked) {
    const home = [catalog, ...catalogs, catalogOf.get(each.path)].find((one) => one?.plugins?.has(each.path));
    if (home) catalogs.add(home);
    for (const linked of linkedBy(each.path)) asked.add(linked);
  }
  const plugins = new Set([...catalogs].map(pluginOfCatalog));
  const withoutSkills = new Set<Plugin>();
  for (const each of plugins) {
    const needs = pluginIn(contents, each)?.dependencies() ?? [];
    for (const needed of needs.flatMap((name) => dependencyNamed(contents, name) ?? [])) {
      plugins.add(needed.plugin);
      if (needed.catalog) catalogs.add(needed.catalog);
      else withoutSkills.add(needed.plugin);
    }
  }
  return [asked, [...catalogs], [...withoutSkills]];
}

/**
 * A whole plugin is installed, but an edit to one of its skills must not run every other's cases. So only the skills
 * and commands that the case or its skill names, and those that these tell the agent to use, count as inputs.
 */
function install(
  contents: Contents,
  wanted: Wanted,
): Installation & { needed: Set<string>; unnamedCommands: string[]; displaced: Skill[] } {
  const { namesInSkill, calledBy, namesInFiles } = indexOf(contents);
  const [asked, catalogs, withoutSkills] = installed(contents, wanted);
  const all = [...asked, ...catalogs.flatMap(({ skills }) => skills)];
  const skills = [...groupBy(all, ({ name }) => name).values()].flatMap((namesakes) => namesakes.slice(0, 1));
  const chosen = new Set(skills);
  const displaced = [...new Set(all)].filter((each) => !chosen.has(each));
  const plugins = pluginsOf(contents, catalogs, withoutSkills);
  const owners = [...plugins.keys()];
  const byName = byEitherName(owners.length > 0 ? skills : [], (name) => name.toLowerCase());
  const names = new Set([
    // A command may take a skill's name.
    ...[...asked].map(({ name }) => name.toLowerCase()),
    ...wanted.names,
    ...owners.flatMap((owner) => [...owner.preloaded(), ...owner.mainAgents()]),
    ...[...asked].flatMap(({ path }) => (byName.size ? namesInSkill(path) : [])),
  ]);
  const needed = new Set(asked);
  const commands: Files[] = [];
  for (const name of names) {
    const named = byName.get(name) ?? [];
    const onward = named.map(({ path }) => calledBy(path));
    for (const each of named) needed.add(each);
    for (const owner of owners) {
      const [own, agents] = [owner.callable.commands, owner.callable.agents].map(
        (files) => files.get(name)?.map(owner.ofCallable) ?? [],
      );
      commands.push(...(own ?? []).flatMap((each) => withMeant(owner, each)));
      onward.push(...[own ?? [], agents ?? []].flat().map(namesInFiles));
    }
    for (const each of onward) for (const next of each) names.add(next);
  }
  const inOrder = [...needed].sort((a, b) => (a.name < b.name ? -1 : 1));
  const others = inOrder.filter((each) => each !== wanted.skill);
  const throughRoot = ({ path }: Skill): Files[] =>
    owners.flatMap((owner) => (plugins.get(owner)?.has(path) ? [owner.ledToBy(path), owner.meantBySkill(path)] : []));
  const files = [
    ...owners.flatMap((owner) => [
      owner.active,
      owner.meantByActive(),
      ...withMeant(owner, owner.subagents),
      owner.unclaimed(),
    ]),
    ...throughRoot(wanted.skill),
    ...others.flatMap((each) => [contents.ofSkill(each), contents.namedBy(each), ...throughRoot(each)]),
    ...commands,
  ];
  // A script finds the rest of its plugin from where it lies.
  const places = owners.map((owner) =>
    inOrder.map((each) => plugins.get(owner)?.has(each.path) && posix.dirname(owner.placeOf(each))),
  );
  const values = [owners.map((owner) => owner.effect()), others.map(({ name }) => name), places];
  const part = files.length > 0 ? { values, files } : undefined;
  const unnamedCommands = owners.flatMap(({ callable: { commands: byName } }) => {
    const counted = new Set([...byName].flatMap(([name, paths]) => (names.has(name) ? paths : [])));
    return [...byName].flatMap(([name, paths]) => (paths.every((path) => counted.has(path)) ? [] : name));
  });
  return { skills, plugins, part, needed: new Set(inOrder.map(({ path }) => path)), unnamedCommands, displaced };
}

const installations = memoizeWeakly((_: Contents) => new Map<string, ReturnType<typeof install>>());

/**
 * What a behavior trial of this skill has. `needed` holds the paths of the skills that count as its inputs.
 * `displaced` are left out for others of their name.
 */
export function forSkill(contents: Contents, wanted: Wanted): ReturnType<typeof install> {
  const { skill, catalog, siblings, alone } = wanted;
  const { byName } = indexOf(contents);
  const owners = wanted.names.length > 0 ? [...forSkill(contents, { ...wanted, names: [] }).plugins.keys()] : [];
  const isKnown = (name: string): boolean =>
    byName.has(name) || owners.some(({ callable }) => callable.commands.has(name) || callable.agents.has(name));
  const names = owners.length > 0 ? wanted.names.filter(isKnown) : [];
  const key = JSON.stringify([skill.path, catalog?.name, siblings.map(({ path }) => path), names, alone]);
  return kept(installations(contents), key, () => install(contents, { ...wanted, names }));
}
