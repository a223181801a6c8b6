import { join, posix } from 'node:path';
import type { SessionSetting } from '../../agents/agent.js';
import { removeFolder } from '../../files/remove-folder.js';
import type { Files, Fingerprints } from '../../plan/inputs/fingerprints.js';
import { TrialError } from '../../record/trial.js';
import { aliasesOf, type Skill } from '../../skills/skill.js';
import type { PluginServers } from '../../tools/tools.js';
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

/** Stages the workspace and the plugins. `uninstall` removes both. */
export async function install({ inputs, planned }: ActiveTrial, workspace: string): Promise<Installed> {
  const { agent } = planned.column;
  const { files, installed, loose, plugins } = layOut(inputs, agent);
  const aside = pluginFolderOf(workspace);
  const ofPlugins = plugins.flatMap((plugin) => plugin.files);
  try {
    await stage(workspace, files);
    if (ofPlugins.length > 0) await stage(aside, ofPlugins);
  } finally {
    requireUnchanged([...files, ...ofPlugins], inputs.contents.fingerprints);
  }
  const copies = plugins.map(({ files: _, ...plugin }) => ({ ...plugin, folder: join(aside, plugin.folder) }));
  const loaded = copies.filter(({ isLoaded }) => isLoaded);
  // A case may call a skill by its prefixed name, also on an agent that has it as a loose folder.
  const prefixed = copies.flatMap(({ isLoaded, name, skills }) =>
    isLoaded ? [] : skills.map((skill) => [`${name}:${skill}`, skill] as const),
  );
  return {
    files: installed,
    loose,
    plugins: copies,
    session: {
      aliases: new Map([...aliasesOf(inputs.skills), ...prefixed]),
      ...(loaded.length > 0 && {
        plugins: loaded.map(({ name, folder, skills, commands, hasHooks }) => ({
          name,
          folder,
          skills,
          commands,
          hasHooks,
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
