import { digestOf } from '../../basics/digest.js';
import type { TrialTools } from '../../tools/tools.js';
import type { Resources } from '../resources.js';
import { type Installed, install, uninstall } from '../staging/install.js';
import { checkRequirements, setUp } from '../staging/set-up.js';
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

/** The read-only workspaces of routing processes. */
export class RoutingWorkspaces {
  private readonly staged = new Map<string, { ready: Promise<Staged>; users: number }>();

  constructor(private readonly resources: Resources) {}

  /** One that holds only skills is kept for the run. Any other is removed when its last user releases it. */
  async take(trial: ActiveTrial): Promise<Staged & { release(): Promise<void> }> {
    const { overlays, fixtures, preparation } = trial.inputs;
    const isKept = overlays.length + fixtures.length === 0 && !preparation.setup;
    const key = workspaceKey(trial);
    const entry = this.staged.get(key) ?? { ready: this.stage(trial), users: 0 };
    this.staged.set(key, entry);
    entry.users++;
    const { folder, installed, tools } = await entry.ready.catch((error: unknown) => {
      // A temporary fault, such as a full disk, must not stay with every later trial.
      if (this.staged.get(key) === entry) this.staged.delete(key);
      throw error;
    });
    const release = async (): Promise<void> => {
      if (--entry.users > 0 || isKept) return;
      this.staged.delete(key);
      await tools.close();
      await uninstall(folder);
    };
    return { folder, installed, tools, release };
  }

  private async stage(trial: ActiveTrial): Promise<Staged> {
    const folder = await this.resources.folder('workspace');
    let tools: TrialTools | undefined;
    try {
      await checkRequirements(this.resources, trial, folder);
      const installed = await install(trial, folder);
      tools = await openTools(this.resources, trial, { workspace: folder, plugins: installed.plugins });
      await setUp(this.resources, trial, folder, tools);
      return { folder, installed, tools };
    } catch (error) {
      await tools?.close();
      await uninstall(folder);
      throw error;
    }
  }
}
