import { readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { isObject, parseJson } from '../../basics/json.js';
import { memoize, memoizeWeakly } from '../../basics/memoize.js';
import { isUnder } from '../../basics/paths.js';
import { listedDigest, plainFrontmatter } from '../../skills/listing.js';
import { type McpServer, mcpServerSchema } from '../../skills/mcp-server.js';
import { type Component, DEFAULT_PLACES, effectOf, mergedKeys, placesOf } from '../../skills/plugin-manifest.js';
import type { Plugin, Skill } from '../../skills/skill.js';
import type { Contents } from './contents.js';
import type { CopiedFile } from './fingerprints.js';
import { PluginFiles } from './plugin-files.js';

type Keys = Record<string, unknown>;

const IN_MARKDOWN: Component[] = ['commands', 'agents', 'outputStyles'];
/** The parts that act by themselves, whatever the prompt. */
const ACTIVE: Component[] = ['hooks', 'mcpServers', 'lspServers', 'monitors', 'settings', 'outputStyles', 'bin'];

/** One tree's copy of a plugin. In each list of copies, `to` is from the plugin's folder. */
export class PluginContents {
  readonly files: PluginFiles;
  /** The keys of each agent's manifest, by its path from the plugin's folder. */
  readonly manifests: Map<string, Keys>;
  /** The parts that act by themselves, and what they lead to. */
  readonly active: CopiedFile[];
  /** The subagents, to which the model may turn unasked, and what they lead to. */
  readonly subagents: CopiedFile[];
  /** The file of each slash command and subagent, by its name. */
  readonly callable: { commands: Map<string, string>; agents: Map<string, string> };

  constructor(
    private readonly contents: Contents,
    readonly plugin: Plugin,
  ) {
    const files = new PluginFiles(contents, plugin.folder);
    const markdownAt = (path: string): string[] =>
      files.at(path).flatMap((file) => (file.endsWith('.md') ? posix.relative(plugin.folder, file) : []));
    this.files = files;
    this.manifests = new Map([...plugin.manifests].map(([file, keys]) => [file, mergedKeys(keys, markdownAt)]));
    const byName = (component: Component): Map<string, string> =>
      new Map(this.filesOf(component).map((file) => [posix.basename(file, '.md'), file]));
    this.callable = { commands: byName('commands'), agents: byName('agents') };
    const declared = JSON.stringify([...this.manifests.values()].map(effectOf));
    const parts = [...ACTIVE.flatMap((component) => this.filesOf(component)), ...this.startedByPath()];
    this.active = files.copies(files.reachedFrom([declared], parts));
    this.subagents = files.copies(files.reachedFrom([], this.filesOf('agents')));
  }

  /** The files that hold one kind of part, for any agent or for the one with these keys. */
  filesOf(component: Component, keys?: Keys): string[] {
    const places = (keys ? [keys] : [...this.manifests.values()]).flatMap((each) => placesOf(each, component));
    const found = [...new Set(places)].flatMap((place) => this.files.at(place));
    return IN_MARKDOWN.includes(component) ? found.filter((file) => file.endsWith('.md')) : found;
  }

  /** The names of its slash commands. One in a subfolder is `folder:name`. */
  commandsOf(keys: Keys): string[] {
    const byFile = placesOf(keys, 'commands').flatMap((place) => {
      const files = this.files.at(place).filter((file) => file.endsWith('.md'));
      const paths = files.map(
        (file) => posix.relative(posix.join(this.plugin.folder, place), file) || posix.basename(file),
      );
      return paths.map((path) => path.slice(0, -'.md'.length).replaceAll('/', ':'));
    });
    return isObject(keys.commands) ? Object.keys(keys.commands) : byFile;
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

  /** An entry that cannot be read is left out, as agents leave it out. */
  serversOf(keys: Keys): Record<string, McpServer> {
    const inFiles = this.filesOf('mcpServers', keys).map((file) => parseJson(this.contents.references.textOf(file)));
    const lists = [...inFiles, keys.mcpServers].flat().filter(isObject);
    const entries = lists.flatMap((list) => Object.entries(isObject(list.mcpServers) ? list.mcpServers : list));
    return Object.fromEntries(
      entries.flatMap(([name, written]) => {
        const { data } = mcpServerSchema.safeParse(written);
        return data ? [[name, data]] : [];
      }),
    );
  }

  /** What of its manifests can change a trial. Agents that read the same count once. */
  readonly effect = memoize((): unknown => {
    const effects = [...this.manifests].map(([file, keys]) => [file, effectOf(keys)]);
    return [this.plugin.name, effects];
  }) as () => unknown;

  /** What an agent lists of its commands and subagents. */
  readonly listing = memoize((): unknown =>
    this.files.copies([...this.filesOf('commands'), ...this.filesOf('agents')]).map(({ to, from }) => {
      const bytes = readFileSync(from);
      return [to, listedDigest(bytes, plainFrontmatter(bytes))];
    }),
  ) as () => unknown;

  /** A command's file, and what it leads to. */
  readonly ofCommand = memoize((file: string) => this.files.copies(this.files.reachedFrom([], [file])));

  /** The files that a skill names by `${CLAUDE_PLUGIN_ROOT}`, and what they lead to. */
  readonly usedBy = memoize((path: string) => this.files.copies(this.files.reachedFrom(this.contents.textsOf(path))));

  /** Where a skill lies in the plugin. One that is linked in from elsewhere is copied to the usual place. */
  placeOf({ path, name }: Skill): string {
    const { folder } = this.plugin;
    return isUnder(path, folder) ? posix.relative(folder, path) || '.' : `skills/${name}`;
  }

  /** Every file that is staged beside these skills' own. No other skill is installed by it. */
  around(skills: Skill[], without?: Skill): CopiedFile[] {
    const commands = this.filesOf('commands').flatMap(this.ofCommand);
    const named = [...this.active, ...this.subagents, ...commands, ...skills.flatMap(({ path }) => this.usedBy(path))];
    const isOfSkill = ({ path }: CopiedFile, skill = this.contents.ownerOf(path)): boolean =>
      skill !== undefined && !isUnder(this.plugin.folder, skill);
    const rest = this.files.copies(this.files.rest()).filter((file) => !isOfSkill(file));
    const isKept = (file: CopiedFile): boolean =>
      posix.basename(file.to) !== 'SKILL.md' &&
      !(isOfSkill(file) && this.contents.ownerOf(file.path) === without?.path);
    return [...new Map([...rest, ...named].filter(isKept).map((file) => [file.to, file])).values()];
  }

  /** Files that a server's command names with no variable, from the plugin's folder. */
  private startedByPath(): string[] {
    const servers = [...this.manifests.values()].flatMap((keys) => Object.values(this.serversOf(keys)));
    const words = servers.flatMap((server) => ('command' in server ? [server.command, ...(server.args ?? [])] : []));
    return words.filter((word) => /^[\w./-]+\.\w+$/.test(word)).flatMap((word) => this.files.at(word));
  }
}

const made = memoizeWeakly((contents: Contents) => memoize((plugin: Plugin) => new PluginContents(contents, plugin)));

/** The first catalog that has each skill, by the skill's path. */
export const firstCatalogsIn = memoizeWeakly(
  ({ project }: Contents) =>
    new Map(project.catalogs.toReversed().flatMap((catalog) => catalog.skills.map(({ path }) => [path, catalog]))),
);

export function pluginOfSkill(contents: Contents, { path }: Skill): PluginContents | undefined {
  return pluginIn(contents, firstCatalogsIn(contents).get(path)?.plugins?.get(path));
}

/** Undefined for a loose skill, and where plugins are not installed. */
export function pluginIn(contents: Contents, plugin: Plugin | undefined): PluginContents | undefined {
  return plugin && contents.settings.install === 'plugin' ? made(contents)(plugin) : undefined;
}
