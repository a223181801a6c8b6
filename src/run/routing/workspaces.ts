import { isDeepStrictEqual } from 'node:util';
import { digestOf } from '../../basics/digest.js';
import type { TrialTools } from '../../tools/tools.js';
import { sharesWorkspace } from '../agent-session.js';
import type { Resources } from '../resources.js';
import { type Installed, install, uninstall } from '../staging/install.js';
import { loadedPlugins } from '../staging/layout.js';
import { checkRequirements, setUp } from '../staging/set-up.js';
import { type Snapshot, snapshot } from '../staging/workspace.js';
import type { ActiveTrial } from '../trial-runner.js';
import { openTools } from '../trial-tools.js';

/** Equal for the routing trials that one process can serve. */
export function workspaceKey({ planned, position, edits, inputs }: ActiveTrial): string {
  const files = [inputs.overlays, inputs.fixtures, inputs.serverFiles].map((lists) =>
    lists.map(inputs.contents.fingerprints.ofList),
  );
  const catalog = [inputs.parts.listing?.values, inputs.parts.plugin?.values];
  return digestOf(planned.facts.column, position.arm, edits?.id, catalog, files, inputs.preparation);
}

/** Its servers have only listed their tools, so no process is left for one that is kept. */
type Staged = { folder: string; installed: Installed; tools: TrialTools };

export interface Taken extends Staged {
  /** Whether hooks may have left something in it that a new process would find. */
  isUsed(): Promise<boolean>;
  release(): Promise<void>;
}

async function remove({ folder, tools }: Staged): Promise<void> {
  await tools.close();
  await uninstall(folder);
}

/** Hooks write to the workspace and to their plugin's folder, so a process that runs any has its own of both. */
async function forOneProcess(staged: Staged): Promise<Taken> {
  const { folder, installed, tools } = staged;
  const list = async (): Promise<Snapshot[]> => {
    const taken = await Promise.all([folder, installed.session.pluginFolder ?? folder].map((each) => snapshot(each)));
    // Git rewrites this as it looks at the workspace.
    taken[0]?.files.delete('.git/index');
    return taken;
  };
  const before = await list();
  const isUsed = async (): Promise<boolean> => tools.hasUsedAnswers() || !isDeepStrictEqual(await list(), before);
  return { ...staged, isUsed, release: () => remove(staged) };
}

/** The workspaces of routing processes. */
export class RoutingWorkspaces {
  private readonly staged = new Map<string, { ready: Promise<Staged>; users: number }>();

  constructor(private readonly resources: Resources) {}

  async take(trial: ActiveTrial): Promise<Taken> {
    const { inputs, planned } = trial;
    if (sharesWorkspace(loadedPlugins(inputs, planned.column.agent))) return this.share(trial);
    return forOneProcess(await this.stage(trial));
  }

  /** One that holds only skills is kept for the run. Any other is removed when its last user releases it. */
  private async share(trial: ActiveTrial): Promise<Taken> {
    const { overlays, fixtures, preparation } = trial.inputs;
    const isKept = overlays.length + fixtures.length === 0 && !preparation.setup;
    const key = workspaceKey(trial);
    const entry = this.staged.get(key) ?? { ready: this.stage(trial), users: 0 };
    this.staged.set(key, entry);
    entry.users++;
    const staged = await entry.ready.catch((error: unknown) => {
      // A temporary fault, such as a full disk, must not stay with every later trial.
      if (this.staged.get(key) === entry) this.staged.delete(key);
      throw error;
    });
    const release = async (): Promise<void> => {
      if (--entry.users > 0 || isKept) return;
      this.staged.delete(key);
      await remove(staged);
    };
    return { ...staged, isUsed: async () => false, release };
  }

  private async stage(trial: ActiveTrial): Promise<Staged> {
    const folder = await this.resources.folder('workspace');
    let tools: TrialTools | undefined;
    try {
      await checkRequirements(this.resources, trial, folder);
      const installed = await install(this.resources, trial, folder);
      tools = await openTools(this.resources, trial, { workspace: folder, installed });
      await setUp(this.resources, trial, folder, tools, installed);
      return { folder, installed, tools };
    } catch (error) {
      await tools?.close();
      await uninstall(folder);
      throw error;
    }
  }
}
