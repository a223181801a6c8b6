import { readFileSync } from 'node:fs';
import { posix } from 'node:path';
import type { Agent } from '../../agents/agent.js';
import { groupBy } from '../../basics/group-by.js';
import { childOf, isObject, parseJson } from '../../basics/json.js';
import { memoize, memoizeWeakly } from '../../basics/memoize.js';
import { isUnder } from '../../basics/paths.js';
import { cleanPath } from '../../files/location.js';
import { readFrontmatter } from '../../skills/frontmatter.js';
import { listedDigest, plainFrontmatter } from '../../skills/listing.js';
import { type McpServer, mcpServerSchema } from '../../skills/mcp-server.js';
import {
  type Component,
  DEFAULT_PLACES,
  effectOf,
  isOfKind,
  mergedKeys,
  placesOf,
} from '../../skills/plugin-manifest.js';
import { withSettingVariables } from '../../skills/plugin-settings.js';
import { isForUsersOnly, skillFileOf } from '../../skills/read-skill.js';
import type { Plugin, Skill } from '../../skills/skill.js';
import type { Contents } from './contents.js';
import type { CopiedFile } from './fingerprints.js';
import { isCode, PluginFiles } from './plugin-files.js';
import { PossibleUses } from './possible-uses.js';

type Keys = Record<string, unknown>;

const IN_MARKDOWN: Component[] = ['commands', 'agents', 'outputStyles'];
/** The parts that act by themselves, or that any prompt may set off. */
const ACTIVE: Component[] = [
  'hooks',
  'mcpServers',
  'lspServers',
  'monitors',
  'settings',
  'outputStyles',
  'workflows',
  'bin',
];
const STARTED: Component[] = ['hooks', 'mcpServers', 'lspServers', 'monitors'];
const WORKFLOW_NAME = /\bconst\s+meta\s*=.*?\bname['"]?\s*:\s*['"`]([^'"`\s]+)/s;

const isMarkdown = (file: string): boolean => file.endsWith('.md');

/** One tree's copy of a plugin. In each list of copies, `to` is from the plugin's folder. */
export class PluginContents {
  readonly files: PluginFiles;
  /** The keys of each agent's manifest, by its path from the plugin's folder. */
  readonly manifests: Map<string, Keys>;
  /** The parts that act by themselves, and what they lead to. */
  readonly active: CopiedFile[];
  /** The subagents, to which the model may turn unasked, and what they lead to. */
  readonly subagents: CopiedFile[];
  /** The files of each slash command and subagent, by its name. */
  readonly callable: { commands: Map<string, string[]>; agents: Map<string, string[]> };

  constructor(
    private readonly contents: Contents,
    readonly plugin: Plugin,
  ) {
    const files = new PluginFiles(contents, plugin.folder, this.stores);
    const markdownAt = (path: string): string[] =>
      files.at(path).flatMap((file) => (file.endsWith('.md') ? posix.relative(plugin.folder, file) : []));
    this.files = files;
    this.manifests = new Map([...plugin.manifests].map(([file, keys]) => [file, mergedKeys(keys, markdownAt)]));
    this.callable = { commands: this.byName('commands'), agents: this.byName('agents') };
    const declared = JSON.stringify([...this.manifests.values()].map(effectOf));
    const parts = [
      ...ACTIVE.flatMap((component) => this.filesOf(component)),
      ...this.startedByPath(),
      ...this.ofMainAgent(),
    ];
    this.active = files.copies([...files.reachedFrom([declared], parts), ...this.onlyNamed()]);
    this.subagents = files.copies(files.reachedFrom([], this.filesOf('agents')));
  }

  /** Which of its manifests an agent reads. None where the agent cannot load it. */
  manifestOf({ pluginManifests }: Agent): string | undefined {
    return pluginManifests?.find((file) => this.manifests.has(file));
  }

  /** The files that hold one kind of part, for any agent or for the one with these keys. */
  filesOf(component: Component, keys?: Keys): string[] {
    const places = (keys ? [keys] : [...this.manifests.values()]).flatMap((each) => placesOf(each, component));
    const found = [...new Set(places)].flatMap((place) => this.files.at(place));
    return found.filter((file) => isOfKind(file, component));
  }

  /** The names of its slash commands. One in a subfolder is `folder:name`. */
  commandsOf(keys: Keys): string[] {
    return isObject(keys.commands) ? Object.keys(keys.commands) : this.commandFiles(keys).map(({ name }) => name);
  }

  /** The other names that their frontmatter gives its slash commands, each with the command's own. */
  commandAliasesOf(keys: Keys): Map<string, string> {
    const taken = this.commandsOf(keys);
    const declared = this.commandFiles(keys).flatMap(({ name, file }): [string, string][] => {
      const alias = this.frontmatterOf(file).name;
      return typeof alias === 'string' && taken.includes(name) && !taken.includes(alias) ? [[alias, name]] : [];
    });
    return new Map(declared);
  }

  /** The names of those that only a user can call. */
  userCommandsOf(keys: Keys): string[] {
    return this.commandFiles(keys).flatMap(({ name, file }) => (isForUsersOnly(this.frontmatterOf(file)) ? name : []));
  }

  private readonly frontmatterOf = memoize(
    (file: string): Keys => readFrontmatter(file, this.contents.references.textOf(file)).values,
  );

  private commandFiles(keys: Keys): { name: string; file: string }[] {
    return placesOf(keys, 'commands').flatMap((place) =>
      this.files.at(place).flatMap((file) => {
        const path = posix.relative(posix.join(this.plugin.folder, place), file) || posix.basename(file);
        return file.endsWith('.md') ? { name: path.slice(0, -'.md'.length).replaceAll('/', ':'), file } : [];
      }),
    );
  }

  /** The names of its workflows, which a prompt can call like slash commands. Each is in its script's `meta`. */
  workflowsOf(keys: Keys): string[] {
    const texts = this.filesOf('workflows', keys).map((file) => this.contents.references.textOf(file));
    return texts.flatMap((text) => WORKFLOW_NAME.exec(text)?.[1] ?? []);
  }

  /** The skills that its subagents have loaded from the start. */
  readonly preloaded = memoize((): string[] =>
    this.filesOf('agents').flatMap((file) => this.namesUnder('skills', file)),
  ) as () => string[];

  /** The names of the subagents that its settings put in the main agent's place. */
  mainAgents(): string[] {
    const inFiles = this.filesOf('settings').map((file) => parseJson(this.contents.references.textOf(file)));
    const all = [...inFiles, ...[...this.manifests.values()].flatMap(({ settings }) => settings)];
    const names = all.map((each) => childOf(each, 'agent')).filter((name) => typeof name === 'string');
    return names.map((name) => name.toLowerCase().replace(/.*:/, ''));
  }

  /** The names of the other plugins that it needs. */
  dependencies(): string[] {
    const written = [...this.manifests.values()].flatMap(({ dependencies }) => dependencies ?? []);
    return [...new Set(written.map((each) => String(isObject(each) ? each.name : each).replace(/@.*/, '')))];
  }

  /** The kinds of part that it has. */
  componentsOf(keys: Keys): Component[] {
    const has = (component: Component): boolean =>
      this.filesOf(component, keys).length > 0 || [keys[component]].flat().some(isObject);
    return (Object.keys(DEFAULT_PLACES) as Component[]).filter(has);
  }

  /** Whether hooks or servers of its own run, whatever the prompt. */
  readonly startsProcesses = memoize((): boolean =>
    [...this.manifests.values()].some((keys) => this.componentsOf(keys).some((each) => STARTED.includes(each))),
  ) as () => boolean;

  /** An entry that cannot be read is left out, as agents leave it out. */
  serversOf(keys: Keys): Record<string, McpServer> {
    const inFiles = this.filesOf('mcpServers', keys).map((file) => parseJson(this.contents.references.textOf(file)));
    const lists = [...inFiles, keys.mcpServers].flat().filter(isObject);
    const entries = lists.flatMap((list) => Object.entries(isObject(list.mcpServers) ? list.mcpServers : list));
    return Object.fromEntries(
      entries.flatMap(([name, written]) => {
        const { data } = mcpServerSchema.safeParse(withSettingVariables(written, keys));
        return data ? [[name, data]] : [];
      }),
    );
  }

  /** What of its manifests can change a trial. Agents that read the same count once. */
  readonly effect = memoize((): unknown => {
    const effects = [...this.manifests].map(([file, keys]) => [
      file,
      effectOf(keys),
      this.plugin.manifests.get(file)?.isCorrupt === true,
    ]);
    return [this.plugin.name, effects];
  }) as () => unknown;

  /** What an agent lists of its commands and subagents. */
  readonly listing = memoize((): unknown =>
    this.files.copies([...this.filesOf('commands'), ...this.filesOf('agents')]).map(({ to, from }) => {
      const bytes = readFileSync(from);
      return [to, listedDigest(bytes, plainFrontmatter(bytes))];
    }),
  ) as () => unknown;

  /** A command's or a subagent's file, and what it leads to. */
  readonly ofCallable = memoize((file: string) => this.files.copies(this.files.reachedFrom([], [file])));

  /** The files that a skill names by `${CLAUDE_PLUGIN_ROOT}`, and what they lead to. */
  readonly usedBy = memoize((path: string) => this.files.copies(this.files.reachedFrom(this.contents.textsOf(path))));

  /** The same, with what its own scripts need, and what the plugin's lead to where it names them by a path or a link. */
  readonly ledToBy = memoize((path: string): CopiedFile[] => {
    const isScript = (file: string): boolean =>
      isCode(file) && isUnder(file, this.plugin.folder) && !this.files.isInSkill(file);
    const files = [...this.contents.namedBy({ path }), ...this.contents.ofSkill({ path })];
    const paths = files.flatMap((file) => ('path' in file ? file.path : []));
    const scripts = paths.filter(isScript);
    const packages = [...this.files.packagesAbove(path), ...this.files.packagesOf(paths)];
    if (scripts.length + packages.length === 0) return this.usedBy(path);
    return this.files.copies([...this.files.reachedFrom(this.contents.textsOf(path), scripts), ...packages]);
  });

  /** The files of its copy that nothing is seen to lead to. Any of its skills or hooks may use them. */
  readonly unclaimed = memoize((): CopiedFile[] => {
    const rest = this.files.copies(this.files.restInUse()).filter(({ path }) => !this.files.isInSkill(path));
    if (rest.length === 0) return [];
    const skills = this.contents.project.skills.filter(({ path }) => isUnder(path, this.plugin.folder));
    const named = [...this.named(skills), ...skills.flatMap((skill) => this.contents.namedBy(skill))];
    const claimed = new Set(named.map(({ path }) => path));
    return this.withPackages(rest.filter(({ path, to }) => !claimed.has(path) && !this.manifests.has(to)));
  }) as () => CopiedFile[];

  /** The other files of its copy that the texts of these may mean. */
  readonly meantBy = memoize((files: CopiedFile[]): CopiedFile[] => (files.length > 0 ? this.meant(files) : []));

  /** The same for the parts that act by themselves, those that are written into a manifest included. */
  readonly meantByActive = memoize((): CopiedFile[] => {
    const inline = [...this.manifests.values()].flatMap((keys) => ACTIVE.flatMap((key) => keys[key] ?? []));
    return inline.length > 0 ? this.meant(this.active, JSON.stringify(inline)) : this.meantBy(this.active);
  }) as () => CopiedFile[];

  /** The same for a skill, and what it leads to. */
  readonly meantBySkill = memoize((path: string): CopiedFile[] => {
    const skill = this.members().get(path);
    return skill ? this.meant([...this.placed(skill), ...this.ledToBy(path)]) : [];
  });

  /** Where a skill lies in the plugin. One that is linked in from elsewhere is copied to the usual place. */
  placeOf({ path, name }: Skill): string {
    const { folder } = this.plugin;
    return isUnder(path, folder) ? posix.relative(folder, path) || '.' : `skills/${name}`;
  }

  /** Every file that is staged beside these skills' own. No other skill is installed by it. */
  around(skills: Skill[], without?: Skill): CopiedFile[] {
    const named = this.named(skills);
    const rest = this.files.copies(this.files.rest()).filter(({ path }) => !this.files.isInSkill(path));
    // Hooks and servers must work without the skill, also where their code lies in its folder.
    const isActive = new Set(this.active.map(({ path }) => path));
    const hasOwnFolder = without !== undefined && !isUnder(this.plugin.folder, without.path);
    const isLeftOut = ({ path }: CopiedFile): boolean =>
      hasOwnFolder && this.contents.ownerOf(path) === without.path && !isActive.has(path);
    const isKept = (file: CopiedFile): boolean =>
      !this.files.isSkillFile(posix.join(this.plugin.folder, file.to)) && !isLeftOut(file);
    return [...new Map([...rest, ...named].filter(isKept).map((file) => [file.to, file])).values()];
  }

  /** What its npm packages are installed from, if what acts by itself uses them, or else a trial with these skills may. */
  packagesFor(skills?: Skill[]): CopiedFile[] {
    const sources = this.files.packages.sources();
    if (sources.length === 0) return [];
    const inUse = skills ? this.around(skills) : [...this.active, ...this.meantByActive()];
    return sources.every((source) => inUse.some(({ path }) => path === source)) ? this.files.copies(sources) : [];
  }

  /**
   * Whether a folder with a `SKILL.md` is only files to the plugin's users, as a template or a library that a skill
   * reads from is. No agent looks for a skill there, and it is neither a published skill nor a copy of one.
   */
  private readonly stores = memoize((home: string): boolean => {
    const { contents, plugin } = this;
    const place = posix.relative(plugin.folder, home);
    if (place === '' || place.startsWith('.') || contents.ownerOf(home) !== undefined) return false;
    const written = [...plugin.manifests.values()].flatMap(({ own }) => own?.skills ?? []);
    const searched = ['skills', ...written.filter((entry) => typeof entry === 'string').map(cleanPath)];
    return !searched.some((each) => isUnder(place, each)) && !publishedIn(contents).has(posix.basename(home));
  });

  private withPackages(files: CopiedFile[]): CopiedFile[] {
    return [...files, ...this.files.copies(this.files.packagesOf(files.map(({ path }) => path)))];
  }

  private meant(files: CopiedFile[], code?: string): CopiedFile[] {
    return this.withPackages(this.uses().from(files, code));
  }

  private members(): Map<string, Skill> {
    return membersIn(this.contents).get(this.plugin) ?? new Map();
  }

  /** A skill's files and those that it names. */
  private placed(skill: Skill): CopiedFile[] {
    const files = [...this.contents.ofSkill(skill), ...this.contents.namedBy(skill)];
    const place = this.placeOf(skill);
    return files.flatMap((file) => ('from' in file ? { ...file, to: posix.join(place, file.to) } : []));
  }

  private readonly uses = memoize((): PossibleUses => {
    const skills = [...this.members().values()];
    const staged = [...this.around(skills), ...skills.flatMap((skill) => this.placed(skill))];
    const places = new Set(skills.map((skill) => this.placeOf(skill)).filter((place) => place !== '.'));
    return new PossibleUses(staged, places, (path) => this.contents.references.textOf(path));
  }) as () => PossibleUses;

  private namesUnder(key: string, file: string): string[] {
    return (
      String(this.frontmatterOf(file)[key] ?? '')
        .toLowerCase()
        .match(/[^\s,:]+/g) ?? []
    );
  }

  /** A command or a subagent goes by its file's name, its frontmatter's, or the key that a manifest gives it. */
  private byName(component: 'commands' | 'agents'): Map<string, string[]> {
    const own = this.filesOf(component).flatMap((file) =>
      [posix.basename(file, '.md'), ...this.namesUnder('name', file)].map((name) => ({ name, file })),
    );
    const declared = [...this.manifests.values()].flatMap((keys) => [keys[component]].flat().filter(isObject));
    const keyed = declared.flatMap(Object.entries).flatMap(([name, value]) => {
      const source = childOf(value, 'source');
      return typeof source === 'string' ? this.files.at(source).map((file) => ({ name, file })) : [];
    });
    const groups = groupBy([...own, ...keyed], ({ name }) => name.toLowerCase());
    return new Map([...groups].map(([name, each]) => [name, [...new Set(each.map(({ file }) => file))]]));
  }

  /** Its text is the system prompt, and so may be that of the skills that it has loaded from the start. */
  private ofMainAgent(): string[] {
    const files = this.mainAgents().flatMap((name) => this.callable.agents.get(name) ?? []);
    const names = new Set(files.flatMap((file) => this.namesUnder('skills', file)));
    const skills = [...this.members().values()].filter(({ name, frontmatter }) =>
      [name, frontmatter.name ?? name].some((each) => names.has(String(each).toLowerCase())),
    );
    return [...files, ...skills.map(({ path }) => skillFileOf(path))];
  }

  private named(skills: Skill[]): CopiedFile[] {
    const commands = this.filesOf('commands').flatMap(this.ofCallable);
    return [...this.active, ...this.subagents, ...commands, ...skills.flatMap(({ path }) => this.ledToBy(path))];
  }

  /**
   * An agent refuses a plugin if a path in its manifest is not there. So the copy has the parts that we do not read, and
   * one file, such as `.gitkeep`, of each folder that holds none of its kind.
   */
  private onlyNamed(): string[] {
    return [...this.manifests.values()].flatMap((keys) => {
      const unread = [keys.workflows, ...(isObject(keys.experimental) ? Object.values(keys.experimental) : [])].flat();
      const folders = IN_MARKDOWN.flatMap((component) => (keys[component] ? placesOf(keys, component) : []));
      const empty = folders.map((place) => this.files.at(place)).filter((all) => !all.some(isMarkdown));
      return [
        ...unread.flatMap((path) => (typeof path === 'string' && path.startsWith('./') ? this.files.at(path) : [])),
        ...empty.flatMap((all) => all.slice(0, 1)),
      ];
    });
  }

  /** Files that a server's command names with no variable, from the plugin's folder or the server's `cwd`. */
  private startedByPath(): string[] {
    const servers = [...this.manifests.values()].flatMap((keys) => Object.values(this.serversOf(keys)));
    const isPath = (word: string): boolean => /^(?:[\w./-]+\.\w+|\.\/[\w./-]*\w)$/.test(word);
    return servers.flatMap((server) => {
      if (!('command' in server)) return [];
      const words = [server.command, ...(server.args ?? [])].filter(isPath);
      return words
        .flatMap((word) => [word, posix.join(server.cwd ?? '.', word)])
        .flatMap((path) => this.files.at(path));
    });
  }
}

const made = memoizeWeakly((contents: Contents) => memoize((plugin: Plugin) => new PluginContents(contents, plugin)));

/** The names of the skills that users install. */
const publishedIn = memoizeWeakly(
  ({ project }: Contents) => new Set(project.catalogs.flatMap(({ skills }) => skills.map(({ name }) => name))),
);

/** Each plugin's skills, by their paths. */
const membersIn = memoizeWeakly(({ project }: Contents) => {
  const members = new Map<Plugin | undefined, Map<string, Skill>>();
  for (const { skills, plugins } of [...project.catalogs, ...(project.unlisted ?? [])]) {
    for (const skill of skills) {
      const plugin = plugins?.get(skill.path);
      members.set(plugin, (members.get(plugin) ?? new Map()).set(skill.path, skill));
    }
  }
  return members;
});

/** The first catalog that has each skill, by the skill's path. */
export const firstCatalogsIn = memoizeWeakly(
  ({ project }: Contents) =>
    new Map(
      [...project.catalogs, ...(project.unlisted ?? [])]
        .toReversed()
        .flatMap((catalog) => catalog.skills.map(({ path }) => [path, catalog])),
    ),
);

/** The first plugin that lists a skill, whether or not plugins are installed. */
export function listingPluginOf(contents: Contents, { path }: Pick<Skill, 'path'>): PluginContents | undefined {
  const plugin = firstCatalogsIn(contents).get(path)?.plugins?.get(path);
  return plugin && made(contents)(plugin);
}

export function pluginOfSkill(contents: Contents, skill: Pick<Skill, 'path'>): PluginContents | undefined {
  return contents.settings.install === 'plugin' ? listingPluginOf(contents, skill) : undefined;
}

/** Undefined for a loose skill, and where plugins are not installed. */
export function pluginIn(contents: Contents, plugin: Plugin | undefined): PluginContents | undefined {
  return plugin && contents.settings.install === 'plugin' ? made(contents)(plugin) : undefined;
}
