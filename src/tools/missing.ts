// What a skill uses and its trials will not have.
import { posix } from 'node:path';
import { groupBy, uniqueBy } from '../basics/group-by.js';
import { isObject, parseJson } from '../basics/json.js';
import { isUnder } from '../basics/paths.js';
import { someOf } from '../basics/phrases.js';
import type { Problem } from '../basics/problem.js';
import { installedFor, runsAlone } from '../plan/inputs/case-installation.js';
import type { Contents } from '../plan/inputs/contents.js';
import { dependencyNamed, indexOf } from '../plan/inputs/installation.js';
import { firstCatalogsIn, type PluginContents, pluginOfSkill } from '../plan/inputs/plugin-contents.js';
import { commandsIn, rootPathsIn, skillsNeededIn } from '../skills/mentions.js';
import { type Component, placesOf } from '../skills/plugin-manifest.js';
import { requiredSettings, variableOf } from '../skills/plugin-settings.js';
import { skillFileOf } from '../skills/read-skill.js';
import type { Skill } from '../skills/skill.js';
import type { Suite } from '../suites/case.js';
import { runsIn, type SuiteCase } from '../suites/suite-case.js';
import { type Finding, missingServers, placeOf } from './missing-servers.js';

function missingSiblings(contents: Contents, skill: Skill, installed: Set<string>): Finding[] {
  const { instructions, byName } = indexOf(contents);
  const missing = [...skillsNeededIn(instructions(skill.path))].filter((name) =>
    byName.get(name)?.every((each) => !installed.has(each.name)),
  );
  if (missing.length === 0) return [];
  const message = `${skill.name} uses the skill${missing.length > 1 ? 's' : ''} ${someOf(missing)}, which its trials will not have.`;
  return [{ code: 'missing-sibling', message, remedy: 'List it under `siblings` in the suite.' }];
}

/** A path to the skill next door. One in a Markdown link is reported as a broken link. */
const NEXT_DOOR = /(?<![\w/.]|\]\()\.\.\/([\w-]+)\/SKILL\.md/g;

function goneSiblings(contents: Contents, skill: Skill): Finding[] {
  const { instructions, byName } = indexOf(contents);
  const isFolder = (name: string): boolean => byName.get(name)?.[0]?.name === name;
  const gone = [...instructions(skill.path).matchAll(NEXT_DOOR)].filter(([, name = '']) => !isFolder(name));
  return gone.map(([path]) => ({
    code: 'missing-sibling',
    message: `${skill.name} uses ${path}, which is no skill here.`,
    remedy: 'Add that skill, or correct the path.',
  }));
}

/** The paths that a plugin's copy lacks: they are not in the repository, git ignores them, or they are evals. */
function absentFrom({ files }: PluginContents, paths: string[]): string[] {
  return [...new Set(paths)].filter((path) => path !== '.' && files.copies(files.at(path).slice(0, 50)).length === 0);
}

function hasPackagesInstalled({ settings }: Contents, plugin: PluginContents): boolean {
  return plugin.files.packages.sources().length > 0 && settings.network !== 'none';
}

/** Those that are absent, and that no installed package can bring. */
function lackedBy(contents: Contents, plugin: PluginContents, paths: string[]): string[] {
  const isInstalled = (path: string): boolean =>
    isUnder(path, 'node_modules') && hasPackagesInstalled(contents, plugin);
  return absentFrom(plugin, paths).filter((path) => !isInstalled(path));
}

const ABSENT = 'Commit it, outside the evals, or correct the path.';

/** The npm packages that scripts import, and that are neither committed nor installed. */
function missingPackages(contents: Contents, plugin: PluginContents, texts: string[], own: string[] = []): Finding[] {
  const { packages } = plugin.files;
  if (!packages.hasDependencies() || hasPackagesInstalled(contents, plugin)) return [];
  const used = packages.importedBy(plugin.files.reachedFrom(texts, own));
  const absent = absentFrom(
    plugin,
    used.map((name) => `node_modules/${name}`),
  );
  if (absent.length === 0) return [];
  const why = packages.sources().length > 0 ? 'the network is off' : (packages.refusal() ?? 'it commits others');
  const message = `The scripts of the plugin ${plugin.plugin.name} import ${someOf(absent)}, which its trials will not have, since ${why}.`;
  const remedy = 'Change that, bundle the scripts, or commit those packages with `git add -f`.';
  return [{ code: 'missing-plugin-file', message, remedy }];
}

function missingFiles(
  contents: Contents,
  texts: string[],
  skill: Skill,
  plugin: PluginContents | undefined,
): Finding[] {
  const paths = texts.flatMap((text) => rootPathsIn(text).exact).filter((path) => path !== '.');
  const absent = plugin ? lackedBy(contents, plugin, paths) : [...new Set(paths)];
  if (absent.length === 0) return [];
  const message = `${skill.name} uses ${someOf(absent)} of its plugin, which its trials will not have.`;
  const remedy = plugin ? ABSENT : 'List the skill in a plugin manifest, and leave `install` at `plugin`.';
  return [{ code: 'missing-plugin-file', message, remedy }];
}

/** The required settings that these texts or the plugin's hooks use, and that no case is given. Servers say their own. */
function missingSettings(contents: Contents, plugin: PluginContents, texts: string[], entries: SuiteCase[]): Finding[] {
  const manifests = [...plugin.manifests.values()];
  const isGiven = (variable: string): boolean =>
    contents.settings.passEnv.includes(variable) || entries.some((entry) => entry.case.env?.[variable]);
  const unset = [...new Set(manifests.flatMap(requiredSettings))].filter((name) => !isGiven(variableOf(name)));
  if (unset.length === 0) return [];
  const ofServers = plugin.filesOf('mcpServers');
  const active = plugin.active.flatMap(({ path }) =>
    ofServers.includes(path) ? [] : contents.references.textOf(path),
  );
  const all = [...texts, ...active, JSON.stringify(manifests.map(({ hooks }) => hooks))].join('\n');
  const used = new Set(all.match(/(?:user_config\.|CLAUDE_PLUGIN_OPTION_)\w+/g));
  return unset
    .filter((name) => used.has(`user_config.${name}`) || used.has(variableOf(name)))
    .map((name) => ({
      code: 'missing-plugin-setting',
      message: `The plugin ${plugin.plugin.name} requires the setting ${name}, which its trials will not have.`,
      remedy: `Set ${variableOf(name)} and list it under \`pass-env\`.`,
    }));
}

/** The texts of the plugins' subagents that these texts name. What those use, the skill uses. */
function subagentsNamedIn(texts: string[], contents: Contents, plugins: PluginContents[]): string[] {
  const agents = plugins.flatMap(({ callable }) => [...callable.agents]);
  const words = new Set(agents.length > 0 ? texts.flatMap((text) => text.toLowerCase().match(/[\w-]+/g) ?? []) : []);
  return agents.flatMap(([name, files]) =>
    words.has(name) ? files.map((file) => contents.references.textOf(file)) : [],
  );
}

/** The texts of the plugins' slash commands that these cases call. */
function commandsCalledIn(entries: SuiteCase[], contents: Contents, plugins: PluginContents[]): string[] {
  const names = [...new Set(entries.flatMap((entry) => commandsIn(entry.case.prompt)))];
  const files = plugins.flatMap(({ callable }) => names.flatMap((name) => callable.commands.get(name) ?? []));
  return files.map((file) => contents.references.textOf(file));
}

function ofSkill(contents: Contents, skill: Skill, entries: SuiteCase[]): Problem[] {
  const arm = { contents, skill, catalog: firstCatalogsIn(contents).get(skill.path) };
  const installations = entries.map((entry) => ({ entry, ...installedFor(entry, arm, contents) }));
  const installed = new Set([...new Set(installations.map(({ skills }) => skills))].flat().map(({ name }) => name));
  const plugins = new Set(installations.flatMap((each) => [...each.plugins.keys()]));
  const plugin = pluginOfSkill(contents, skill);
  const documents = contents.textsOf(skill.path, /\.md$/i);
  const textsIn = (among: PluginContents[]): string[] => {
    const own = [...documents, ...commandsCalledIn(entries, contents, among)];
    return [...own, ...subagentsNamedIn(own, contents, among)];
  };
  const texts = textsIn(plugin ? [plugin] : []);
  const ownFiles = plugin ? contents.ofSkill(skill).map(({ to }) => posix.join(skill.path, to)) : [];
  const alone = plugin ? entries.filter((entry) => runsAlone(entry, contents)) : [];
  const findings: Finding[] = [
    ...missingServers(textsIn([...plugins]), skill, entries, [...plugins], contents.settings),
    ...missingSiblings(contents, skill, installed),
    ...goneSiblings(contents, skill),
    ...[...new Set(installations.flatMap(({ displaced, fault }) => (fault ? [] : displaced)))].map(
      ({ name, path }) => ({
        code: 'missing-sibling',
        message: `The trials of ${skill.name} will not have ${path}, since they have another skill called ${name}.`,
        remedy:
          'A trial holds one skill of each name. If a case needs that one, list it under `siblings` as `plugin:name`.',
      }),
    ),
    ...missingFiles(contents, texts, skill, plugin),
    ...(plugin ? missingPackages(contents, plugin, texts, ownFiles) : []),
    ...(plugin ? missingSettings(contents, plugin, texts, entries) : []),
    ...installations.flatMap(({ entry, fault }) =>
      fault ? { code: 'missing-sibling', message: fault, ...placeOf(entry) } : [],
    ),
    ...alone.slice(0, 1).map((entry) => ({
      code: 'runs-alone',
      message: `${skill.name} is installed without its plugin for ${someOf(alone.map((each) => each.case.id))}, since the case or its hooks look for a skill in the workspace.`,
      remedy: 'Give the case what it needs under `files`.',
      ...placeOf(entry),
    })),
  ];
  return uniqueBy(findings, ({ message }) => message).map((finding) => ({
    level: 'warning',
    file: skillFileOf(skill.path),
    skill: skill.path,
    ...finding,
  }));
}

/** Faults of a plugin's own declarations, for which an agent would leave a part out. */
function ofPlugin(contents: Contents, plugin: PluginContents): Problem[] {
  const { folder, name } = plugin.plugin;
  return [...plugin.manifests].slice(0, 1).flatMap(([manifest, keys]) => {
    const parts: Component[] = ['hooks', 'mcpServers'];
    const files = parts.flatMap((part) => plugin.filesOf(part, keys));
    const texts = files.map((file) => contents.references.textOf(file));
    const declared = parts.flatMap((part) => placesOf(keys, part).slice(1));
    const declarations = [JSON.stringify(keys), ...texts];
    const named = declarations.flatMap((text) => rootPathsIn(text).exact);
    const absent = lackedBy(contents, plugin, [...declared, ...named]);
    const warning = { level: 'warning' as const, code: 'missing-plugin-file', file: posix.join(folder, manifest) };
    const unreadable = files.filter(
      (file, index) => file.endsWith('.json') && !isObject(parseJson(texts[index] ?? '')),
    );
    const message = `The plugin ${name} uses ${someOf(absent)}, which its trials will not have.`;
    const others = plugin.dependencies().filter((each) => !dependencyNamed(contents, each));
    return [
      ...others.map((other) => ({
        ...warning,
        code: 'missing-sibling',
        message: `The plugin ${name} depends on ${other}, which its trials will not have.`,
        remedy: 'Only a plugin of this repository is installed. Mock what the other gives.',
      })),
      ...(absent.length > 0 ? [{ ...warning, message, remedy: ABSENT }] : []),
      ...missingPackages(contents, plugin, declarations).map((finding) => ({ ...warning, ...finding })),
      ...unreadable.map((file) => ({
        ...warning,
        message: `This is no JSON object, so the plugin ${name} goes without what it declares.`,
        remedy: 'Save it as strict JSON, with no comments or trailing commas.',
        file,
      })),
    ];
  });
}

function shadowed(contents: Contents, skill: Skill): Problem[] {
  const plugin = pluginOfSkill(contents, skill);
  const hides = [...(plugin?.manifests.values() ?? [])].some(
    (keys) => plugin?.commandsOf(keys).includes(skill.name) && !plugin.userCommandsOf(keys).includes(skill.name),
  );
  if (!hides) return [];
  const message = `Its plugin has a command named ${skill.name} too, so Claude Code offers that and never the skill.`;
  const place = { file: skillFileOf(skill.path), skill: skill.path };
  return [{ level: 'warning', code: 'shadowed-skill', message, remedy: 'Remove or rename the command.', ...place }];
}

/** Warnings about the skills that these suites test in behavior, and about their plugins. */
export function missingFrom(contents: Contents, suites: Suite[]): Problem[] {
  const entries = suites.flatMap((suite) => suite.cases.map((each) => ({ suite, case: each })));
  const tested = entries.filter((entry) => runsIn(entry, 'behavior') && !entry.suite.target && !entry.case.system);
  const bySkill = [...groupBy(tested, ({ suite }) => suite.skill)];
  const plugins = new Set(bySkill.flatMap(([skill]) => (skill && pluginOfSkill(contents, skill)) ?? []));
  return [
    ...bySkill.flatMap(([skill, own]) => (skill ? ofSkill(contents, skill, own) : [])),
    ...[...new Set(suites.flatMap(({ skill }) => skill ?? []))].flatMap((skill) => shadowed(contents, skill)),
    ...[...plugins].flatMap((plugin) => ofPlugin(contents, plugin)),
  ];
}
