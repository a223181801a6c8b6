import { digestOf } from '../../basics/digest.js';
import { removeFolder } from '../../files/remove-folder.js';
import type { Resources } from '../resources.js';
import { layOut } from '../staging/layout.js';
import { checkRequirements, setUp } from '../staging/set-up.js';
import { stage } from '../staging/workspace.js';
import type { ActiveTrial } from '../trial-runner.js';

/** Equal for the routing trials that one process can serve. */
export function workspaceKey({ planned, position, edits, inputs }: ActiveTrial): string {
  const files = [inputs.overlays, inputs.fixtures].map((lists) => lists.map(inputs.contents.fingerprints.ofList));
  const catalog = inputs.parts.listing?.values;
  return digestOf(planned.facts.column, position.arm, edits?.id, catalog, files, inputs.preparation);
}

/** The read-only workspaces of routing processes. */
export class RoutingWorkspaces {
  private readonly staged = new Map<string, { folder: Promise<string>; users: number }>();

  constructor(private readonly resources: Resources) {}

  /** One that holds only skills is kept for the run. Any other is removed when its last user releases it. */
  async take(trial: ActiveTrial): Promise<{ folder: string; release(): Promise<void> }> {
    const { overlays, fixtures, preparation } = trial.inputs;
    const isKept = overlays.length + fixtures.length === 0 && !preparation.setup;
    const key = workspaceKey(trial);
    const entry = this.staged.get(key) ?? { folder: this.stage(trial), users: 0 };
    this.staged.set(key, entry);
    entry.users++;
    const folder = await entry.folder.catch((error: unknown) => {
      // A temporary fault, such as a full disk, must not stay with every later trial.
      if (this.staged.get(key) === entry) this.staged.delete(key);
      throw error;
    });
    const release = async (): Promise<void> => {
      if (--entry.users > 0 || isKept) return;
      this.staged.delete(key);
      await removeFolder(folder);
    };
    return { folder, release };
  }

  private async stage(trial: ActiveTrial): Promise<string> {
    const folder = await this.resources.folder('workspace');
    try {
      await checkRequirements(this.resources, trial, folder);
      await stage(folder, layOut(trial.inputs, trial.planned.column.agent.skillsFolder).files);
      await setUp(this.resources, trial, folder);
      return folder;
    } catch (error) {
      await removeFolder(folder);
      throw error;
    }
  }
}
