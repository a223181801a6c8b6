// What a skill uses and its trials will not have.
import { posix } from 'node:path';
import { groupBy, uniqueBy } from '../basics/group-by.js';
import { isObject, parseJson } from '../basics/json.js';
import { joined, someOf } from '../basics/phrases.js';
import type { Problem } from '../basics/problem.js';
import type { Note } from '../record/run-record.js';
import { rootPathsIn, serversIn, skillsNeededIn } from '../skills/mentions.js';
import { type Component, placesOf } from '../skills/plugin-manifest.js';
import { skillFileOf } from '../skills/read-skill.js';
import type { Skill } from '../skills/skill.js';
import type { Suite } from '../suites/case.js';
import { runsIn, type SuiteCase } from '../suites/suite-case.js';
import { installedFor, runsAlone } from './inputs/case-installation.js';
import type { Contents } from './inputs/contents.js';
import { catalogNamed, indexOf } from './inputs/installation.js';
import { firstCatalogsIn, type PluginContents, pluginIn, pluginOfSkill } from './inputs/plugin-contents.js';
import type { Plan } from './plan.js';

type Finding = Pick<Problem, 'code' | 'message' | 'remedy' | 'file' | 'line'>;

/** As a server's name stands in its tools' names. */
const inToolNames = (name: string): string => name.replace(/[^\w-]/g, '_').toLowerCase();

function missingServers(texts: string[], skill: Skill, entries: SuiteCase[], plugins: PluginContents[]): Finding[] {
  const ofPlugins = plugins.flatMap((each) =>
    [...each.manifests.values()]
      .flatMap((keys) => Object.keys(each.serversOf(keys)))
      .flatMap((name) => [name, `plugin_${each.plugin.name}_${name}`]),
  );
  const ofCases = entries.flatMap(({ case: { servers, mocks } }) => Object.keys({ ...servers, ...mocks?.mcp }));
  const given = new Set([...ofPlugins, ...ofCases].map(inToolNames));
  const missing = [...serversIn(texts.join('\n'))].filter((name) => !given.has(inToolNames(name)));
  if (missing.length === 0) return [];
  const message = `${skill.name} uses the MCP server${missing.length > 1 ? 's' : ''} ${someOf(missing)}, which its trials will not have.`;
  return [{ code: 'missing-server', message, remedy: 'Give it under `mocks` or `servers` in the suite.' }];
}

function missingSiblings(contents: Contents, skill: Skill, installed: Set<string>): Finding[] {
  const { instructions, byName } = indexOf(contents);
  const missing = [...skillsNeededIn(instructions(skill.path))].filter(
    (name) => byName.has(name) && !installed.has(name),
  );
  if (missing.length === 0) return [];
  const message = `${skill.name} uses the skill${missing.length > 1 ? 's' : ''} ${someOf(missing)}, which its trials will not have.`;
  return [{ code: 'missing-sibling', message, remedy: 'List it under `siblings` in the suite.' }];
}

/** The paths that a plugin's copy lacks: they are not in the repository, git ignores them, or they are evals. */
function absentFrom({ files }: PluginContents, paths: string[]): string[] {
  return [...new Set(paths)].filter((path) => path !== '.' && files.copies(files.at(path).slice(0, 50)).length === 0);
}

const ABSENT = 'Commit it, outside the evals, or correct the path.';

function missingFiles(texts: string[], skill: Skill, plugin: PluginContents | undefined): Finding[] {
  const paths = texts.flatMap((text) => rootPathsIn(text).exact).filter((path) => path !== '.');
  const absent = plugin ? absentFrom(plugin, paths) : [...new Set(paths)];
  if (absent.length === 0) return [];
  const message = `${skill.name} uses ${someOf(absent)} of its plugin, which its trials will not have.`;
  const remedy = plugin ? ABSENT : 'List the skill in a plugin manifest, and leave `install` at `plugin`.';
  return [{ code: 'missing-plugin-file', message, remedy }];
}

/** The texts of the plugins' subagents that these texts name. What those use, the skill uses. */
function subagentsNamedIn(texts: string[], contents: Contents, plugins: PluginContents[]): string[] {
  const agents = plugins.flatMap(({ callable }) => [...callable.agents]);
  const words = new Set(agents.length > 0 ? texts.flatMap((text) => text.toLowerCase().match(/[\w-]+/g) ?? []) : []);
  return agents.flatMap(([name, files]) =>
    words.has(name) ? files.map((file) => contents.references.textOf(file)) : [],
  );
}

function ofSkill(contents: Contents, skill: Skill, entries: SuiteCase[]): Problem[] {
  const arm = { contents, skill, catalog: firstCatalogsIn(contents).get(skill.path) };
  const installations = entries.map((entry) => ({ entry, ...installedFor(entry, arm, contents) }));
  const installed = new Set([...new Set(installations.map(({ skills }) => skills))].flat().map(({ name }) => name));
  const plugins = new Set(installations.flatMap((each) => [...each.plugins.keys()]));
  const plugin = pluginOfSkill(contents, skill);
  const own = contents.textsOf(skill.path, /\.md$/i);
  const alone = plugin ? entries.filter((entry) => runsAlone(entry, contents)) : [];
  const placeOf = ({ suite, case: each }: SuiteCase): Partial<Finding> => ({
    file: each.file ?? suite.path,
    line: each.line,
  });
  const findings: Finding[] = [
    ...missingServers([...own, ...subagentsNamedIn(own, contents, [...plugins])], skill, entries, [...plugins]),
    ...missingSiblings(contents, skill, installed),
    ...missingFiles([...own, ...subagentsNamedIn(own, contents, plugin ? [plugin] : [])], skill, plugin),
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
    const named = [JSON.stringify(keys), ...texts].flatMap((text) => rootPathsIn(text).exact);
    const absent = absentFrom(plugin, [...declared, ...named]);
    const warning = { level: 'warning' as const, code: 'missing-plugin-file' };
    const unreadable = files.filter(
      (file, index) => file.endsWith('.json') && !isObject(parseJson(texts[index] ?? '')),
    );
    const message = `The plugin ${name} uses ${someOf(absent)}, which its trials will not have.`;
    const others = plugin.dependencies().filter((each) => !catalogNamed(contents, each));
    return [
      ...others.map((other) => ({
        ...warning,
        code: 'missing-sibling',
        message: `The plugin ${name} depends on ${other}, which its trials will not have.`,
        remedy: 'Only a plugin of this repository that has skills is installed. Mock what the other gives.',
        file: posix.join(folder, manifest),
      })),
      ...(absent.length > 0 ? [{ ...warning, message, remedy: ABSENT, file: posix.join(folder, manifest) }] : []),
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
  if (![...(plugin?.manifests.values() ?? [])].some((keys) => plugin?.commandsOf(keys).includes(skill.name))) return [];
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

const PART_NAMES: Record<Component, string> = {
  commands: 'slash commands',
  agents: 'subagents',
  outputStyles: 'output styles',
  hooks: 'hooks',
  mcpServers: 'MCP servers',
  lspServers: 'language servers',
  monitors: 'monitors',
  settings: 'settings',
  bin: 'programs',
};

/** A note for each agent that cannot load a plugin of this run, and so goes without some of it. */
export function unloadedPlugins({ cases }: Plan): Note[] {
  const messages = [...groupBy(cases, ({ column }) => column.agent)].flatMap(([agent, own]) => {
    if (!agent.skillsFolder) return [];
    const catalogs = uniqueBy(own, ({ catalog }) => catalog?.name ?? '');
    return catalogs.flatMap(({ catalog, trees: { head } }) =>
      [...groupBy(catalog?.skills ?? [], ({ path }) => pluginIn(head, catalog?.plugins?.get(path)))].flatMap(
        ([plugin, skills]) => {
          if (!plugin || agent.pluginManifests?.some((file) => plugin.manifests.has(file))) return [];
          const parts = new Set([...plugin.manifests.values()].flatMap((keys) => plugin.componentsOf(keys)));
          if (agent.takesServers) parts.delete('mcpServers');
          const lacks = [...parts].map((part) => PART_NAMES[part]);
          const usesRoot = ({ path }: Skill): boolean =>
            head.textsOf(path, /\.md$/i).some((text) => text.includes('PLUGIN_ROOT'));
          if (skills.some(usesRoot)) lacks.push('CLAUDE_PLUGIN_ROOT');
          if (lacks.length === 0) return [];
          return `${agent.name} cannot load the plugin ${plugin.plugin.name}, so its trials had the skills without the plugin's ${joined(lacks)}.`;
        },
      ),
    );
  });
  return [...new Set(messages)].map((message) => ({ code: 'plugin-not-loaded', message }));
}
