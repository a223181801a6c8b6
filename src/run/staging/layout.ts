import { posix } from 'node:path';
import type { Agent, SessionPlugin } from '../../agents/agent.js';
import { isUnder } from '../../basics/paths.js';
import type { CopiedFile, Files, StagedFile } from '../../plan/inputs/fingerprints.js';
import type { PluginContents } from '../../plan/inputs/plugin-contents.js';
import { isCode } from '../../plan/inputs/plugin-files.js';
import type { TrialInputs } from '../../plan/inputs/trial-inputs.js';
import type { McpServer } from '../../skills/mcp-server.js';
import { manifestFor } from '../../skills/plugin-manifest.js';
import { savedSettings } from '../../skills/plugin-settings.js';
import { spelledOut } from '../../skills/server-conventions.js';
import type { Skill } from '../../skills/skill.js';

export interface PluginCopy extends SessionPlugin {
  /** False for an agent that cannot load it. The copy is then there only for its servers to run from. */
  isLoaded: boolean;
  servers: Record<string, McpServer>;
  /** Where each of its skills lies, by the skill's path in the repository. */
  places: Map<string, string>;
  /** What its npm packages are installed from, if the trial may use them. */
  packages: CopiedFile[];
  files: StagedFile[];
}

/** Where a trial's inputs lie. Paths are from the workspace, but a plugin's are from a folder beside it. */
export interface Layout {
  /** The workspace's files, in staging order. */
  files: StagedFile[];
  /** Those of them that are skills' files, or go with them. */
  installed: StagedFile[];
  /** The skills that are installed in the workspace. */
  loose: Skill[];
  plugins: PluginCopy[];
}

/**
 * What a skill names outside its folder keeps its place as seen from the skill, unless that is above `top`. None of that,
 * and none of `rest`, takes the place of a skill's own file, which an edit may have removed.
 */
function placed(
  inputs: TrialInputs,
  skills: Skill[],
  placeOf: (skill: Skill) => string,
  top: string,
  rest: Files = [],
) {
  const of = (kind: 'own' | 'around'): StagedFile[] =>
    skills.flatMap((skill) => under(placeOf(skill), inputs.filesOf(skill)[kind]));
  const around = [...of('around').filter(({ to }) => !posix.relative(top, to).startsWith('../')), ...rest];
  const unedited =
    around.length > 0 ? skills.flatMap((skill) => under(placeOf(skill), inputs.contents.ofSkill(skill))) : [];
  const taken = new Set(unedited.map(({ to }) => to));
  return { own: of('own'), around: around.filter(({ to }) => !taken.has(to)) };
}

function under(folder: string, files: Files): StagedFile[] {
  return files.map((file) => ({ ...file, to: posix.join(folder, file.to) }));
}

/**
 * A script finds its imports from where it really lies, so one that is a link stays a link if its target is staged too.
 * `realPlace` gives where that target would be.
 */
function withLinks(files: StagedFile[], realPlace: (file: CopiedFile) => string | undefined): StagedFile[] {
  const last = new Map(files.map((file) => [file.to, file]));
  return [...last.values()].map((file) => {
    if (!('from' in file) || !isCode(file.path)) return file;
    const target = last.get(realPlace(file) ?? file.to);
    const isLink = target && target !== file && 'from' in target && target.from === file.from;
    return isLink ? { ...file, link: posix.relative(posix.dirname(file.to), target.to) } : file;
  });
}

/** What is known of the plugins that the agent loads, without laying them out. `programs` are on its `PATH`. */
export function loadedPlugins(inputs: TrialInputs, agent: Agent): { hasHooks: boolean; programs: string[] }[] {
  return [...inputs.plugins.keys()].flatMap((contents) => {
    const keys = contents.manifests.get(contents.manifestOf(agent) ?? '');
    if (!keys) return [];
    const folder = agent.pluginPrograms;
    const files = folder ? contents.active.filter(({ to }) => posix.dirname(to) === folder) : [];
    const programs = files.map(({ to }) => posix.basename(to));
    return { hasHooks: contents.componentsOf(keys).includes('hooks'), programs };
  });
}

function copyOf(
  inputs: TrialInputs,
  contents: PluginContents,
  skills: Skill[],
  index: number,
  agent: Agent,
  variables: Record<string, string>,
): PluginCopy {
  const { plugin, manifests } = contents;
  const manifest = contents.manifestOf(agent);
  const [keys = {}] = manifest ? [manifests.get(manifest)] : manifests.values();
  // A skill at the root may take its name from this folder.
  const top = posix.join(String(index), skills.find(({ path }) => path === '.')?.name ?? 'repository');
  const folder = posix.join(top, plugin.folder);
  const placeOf = (skill: Skill): string => posix.join(folder, contents.placeOf(skill));
  const servers = spelledOut(
    contents.serversOf(keys),
    [...manifests.keys()],
    manifest ? agent.pluginManifests : undefined,
  );
  const files = (): StagedFile[] => {
    const rest = under(folder, contents.around(skills, inputs.leftOut));
    const { own, around } = placed(inputs, skills, placeOf, top, rest);
    const places = skills.map((skill) => contents.placeOf(skill));
    const isCorrupt = manifest && plugin.manifests.get(manifest)?.isCorrupt;
    const rewritten = manifest ? [{ to: manifest, content: manifestFor(keys, places) }] : [];
    const written = isCorrupt ? contents.files.copies(contents.files.at(manifest)) : rewritten;
    return withLinks([...around, ...own, ...under(folder, written)], ({ path }) => posix.join(top, path));
  };
  // Copilot CLI loads the same plugins, but has no workflows, and lets a skill hide a command of its name.
  const commands =
    agent.name === 'claude-code'
      ? [...contents.commandsOf(keys), ...contents.workflowsOf(keys)]
      : contents.commandsOf(keys).filter((command) => !skills.some(({ name }) => name === command));
  const isCopied = manifest !== undefined || Object.keys(servers).length > 0;
  // A routing trial ends before a skill does anything, and a loose skill does not lie below the packages.
  const skillsRun = manifest !== undefined && !inputs.parts.listing;
  return {
    name: plugin.name,
    folder,
    skills: skills.map(({ name }) => name),
    commands,
    userCommands: contents.userCommandsOf(keys),
    commandAliases: contents.commandAliasesOf(keys),
    hasHooks: contents.componentsOf(keys).includes('hooks'),
    settings: savedSettings(keys, variables),
    isLoaded: manifest !== undefined,
    servers,
    places: new Map(skills.map((skill) => [skill.path, placeOf(skill)])),
    packages: isCopied ? contents.packagesFor(skillsRun ? skills : undefined) : [],
    files: isCopied ? files() : [],
  };
}

/** `variables` may give a plugin's settings. */
export function layOut(inputs: TrialInputs, agent: Agent, variables: Record<string, string> = {}): Layout {
  const { skillsFolder } = agent;
  const { overlays, fixtures } = inputs;
  const skills = skillsFolder === undefined ? [] : inputs.skills;
  const plugins = [...(skillsFolder === undefined ? [] : inputs.plugins)].map(([contents, paths], index) => {
    const members = skills.filter(({ path }) => paths.has(path));
    return copyOf(inputs, contents, members, index, agent, variables);
  });
  const loose = skills.filter(({ path }) => !plugins.some(({ isLoaded, places }) => isLoaded && places.has(path)));
  const placeOf = ({ name }: Skill): string => posix.join(skillsFolder ?? '.', name);
  const { own, around } = placed(inputs, loose, placeOf, '.');
  const files = withLinks([...around, ...overlays.flat(), ...own, ...fixtures.flat()], ({ to, path }) => {
    const skill = loose.find((each) => isUnder(path, each.path) && isUnder(to, placeOf(each)));
    return skill && posix.join(placeOf(skill), posix.relative(skill.path, path));
  });
  return { files, installed: [...around, ...own], loose, plugins };
}
