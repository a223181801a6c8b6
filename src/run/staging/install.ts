import { join, posix } from 'node:path';
import type { SessionSetting } from '../../agents/agent.js';
import { removeFolder } from '../../files/remove-folder.js';
import type { Files, Fingerprints } from '../../plan/inputs/fingerprints.js';
import { TrialError } from '../../record/trial.js';
import { pickVariables } from '../../sandbox/environment.js';
import { aliasesOf, type Catalog, type Skill } from '../../skills/skill.js';
import { withWorkspace } from '../../tools/mcp/workspace-name.js';
import type { PluginServers } from '../../tools/tools.js';
import type { Resources } from '../resources.js';
import type { ActiveTrial } from '../trial-runner.js';
import { type Layout, layOut } from './layout.js';
import { stage } from './workspace.js';

/** A trial's files, once they are on disk. */
export interface Installed extends Pick<Layout, 'loose'> {
  /** The workspace's files that are skills', or go with them. */
  files: Layout['installed'];
  /** What the agent's session is told. `pluginFolder` holds the plugins that it loads, and all that goes with them. */
  session: Pick<SessionSetting, 'aliases' | 'plugins'> & { pluginFolder?: string };
  plugins: PluginServers[];
  /** From the workspace, or absolute for a skill in a plugin. */
  folderOf(skill: Skill): string;
}

/** Plugins lie outside the workspace, as they do for their users. */
const pluginFolderOf = (workspace: string): string => `${workspace}-plugins`;

export class FileChanged extends TrialError {
  constructor(readonly path: string) {
    super('fixture', `${path} changed while this ran. Run it again.`);
  }
}

/** A trial copies from the checkout, and is cached under the hashes that were taken before any trial. */
function requireUnchanged(files: Files, fingerprints: Fingerprints): void {
  for (const file of files) if ('from' in file && fingerprints.hasChanged(file)) throw new FileChanged(file.path);
}

/** A case may call a plugin's skill by its prefixed name, also where the trial has it as a loose folder. */
function prefixedNames(loose: Skill[], catalogs: Catalog[]): [string, string][] {
  const declared = [...aliasesOf(loose)];
  return loose.flatMap(({ name, path }) => {
    const names = [name, ...declared.flatMap(([alias, folder]) => (folder === name ? alias : []))];
    const plugins = catalogs.flatMap((catalog) => catalog.plugins?.get(path) ?? []);
    return plugins.flatMap((plugin) => names.map((each): [string, string] => [`${plugin.name}:${each}`, name]));
  });
}

/** Stages the workspace and the plugins. `uninstall` removes both. */
export async function install(
  resources: Resources,
  { inputs, planned }: ActiveTrial,
  workspace: string,
): Promise<Installed> {
  const { agent } = planned.column;
  const { env, settings } = resources.context;
  const variables = { ...pickVariables(env, settings.passEnv), ...withWorkspace(inputs.preparation.env, workspace) };
  const { files, installed, loose, plugins } = layOut(inputs, agent, variables);
  const aside = pluginFolderOf(workspace);
  const ofPlugins = plugins.flatMap((plugin) => plugin.files);
  try {
    await stage(workspace, files);
    if (ofPlugins.length > 0) await stage(aside, ofPlugins);
  } finally {
    requireUnchanged([...files, ...ofPlugins], inputs.contents.fingerprints);
  }
  const copies = plugins.map(({ files: _, ...plugin }) => ({ ...plugin, folder: join(aside, plugin.folder) }));
  for (const copy of copies) await resources.packages.addTo(copy, inputs.contents.fingerprints);
  const loaded = copies.filter(({ isLoaded }) => isLoaded);
  return {
    files: installed,
    loose,
    plugins: copies,
    session: {
      aliases: new Map([...aliasesOf(inputs.skills), ...prefixedNames(loose, inputs.contents.project.catalogs)]),
      ...(loaded.length > 0 && {
        plugins: loaded.map(({ name, folder, skills, commands, userCommands, commandAliases, hasHooks, settings }) => ({
          name,
          folder,
          skills,
          commands,
          userCommands,
          commandAliases,
          hasHooks,
          settings,
        })),
        pluginFolder: aside,
      }),
    },
    folderOf({ path, name }) {
      const place = loaded.find(({ places }) => places.has(path))?.places.get(path);
      return place ? join(aside, place) : posix.join(agent.skillsFolder ?? '.', name);
    },
  };
}

export async function uninstall(workspace: string): Promise<void> {
  await Promise.all([workspace, pluginFolderOf(workspace)].map((folder) => removeFolder(folder)));
}
