import { basename } from 'node:path';
import type { Transcript } from '../../agents/transcript.js';
import type { Evidence, Grading } from '../../grade/evidence.js';
import { wasLoaded } from '../../grade/skill-loading.js';
import type { Case } from '../../suites/case.js';
import type { HookedTrial } from '../hooks/hooks.js';
import type { TrialLog } from '../trial-log.js';
import type { ActiveTrial } from '../trial-runner.js';
import type { Installed } from './install.js';
import { skillTextsOf } from './skill-texts.js';
import { collect, difference, type Snapshot, snapshot, type WorkspaceChanges } from './workspace.js';
import { type Differ, startDiff } from './workspace-diff.js';

/** One behavior trial's workspace: how it was set up, how it is graded, and what the agent has changed in it. */
export class TrialWorkspace {
  private before: Snapshot = { files: new Map(), folders: [], unrestorable: new Set() };
  private differ?: Differ;

  constructor(
    private readonly trial: ActiveTrial,
    readonly folder: string,
    readonly installed: Installed,
    readonly grading: Grading,
    readonly hooked: HookedTrial | undefined,
  ) {}

  /** With its hooks' values filled in. */
  get case(): Case {
    return this.hooked?.case ?? this.trial.planned.case;
  }

  /** Whatever differs from now on is the agent's work. With the empty folder `aside`, a diff can be made later. */
  async markStart(aside?: string): Promise<void> {
    this.before = await this.list();
    if (aside) this.differ = await startDiff(this.folder, [...this.before.files.keys()], aside);
  }

  /** Take it before any check has run in the workspace. */
  async diff(): Promise<string | undefined> {
    return this.differ?.(await this.difference());
  }

  async evidence(prompt: string, transcript: Transcript): Promise<Evidence> {
    const { planned, inputs, log } = this.trial;
    const { whole, ...changes } = await this.difference();
    const skills = planned.column.agent.skillsFolder ? inputs.skills : [];
    const used = skills.filter((skill) => !inputs.bystanders?.includes(skill) || wasLoaded(skill, transcript));
    const skillTexts = skillTextsOf(used, inputs);
    const { usage, durationMs } = log;
    const { reference } = planned.case;
    const created = changes.changed.filter((path) => !this.before.files.has(path));
    return {
      prompt,
      reference,
      transcript,
      workspace: this.folder,
      ...changes,
      created,
      skillTexts,
      usage,
      durationMs,
    };
  }

  /** The agent's files. Take them before any check or hook has run in the workspace. */
  async work(): Promise<TrialLog['work'] & { changed: string[] }> {
    const { changed, deleted, whole } = await this.difference();
    const kept = await collect(this.folder, changed);
    const texts = [this.trial.log.transcript.answer, ...kept.values()];
    return {
      files: [...kept],
      changed,
      deleted: whole && kept.size === changed.length ? deleted : undefined,
      namesWorkspace: texts.some((text) => text.includes(basename(this.folder))),
    };
  }

  private async difference(): Promise<WorkspaceChanges> {
    return difference(this.before, await this.list());
  }

  private list(): Promise<Snapshot> {
    const { skillsFolder } = this.trial.planned.column.agent;
    const skills = this.installed.loose.map(this.installed.folderOf);
    // What goes with a skill may also be a file of the project, which the agent is free to work on.
    const beside = this.installed.files
      .map(({ to }) => to)
      .filter((to) => to.startsWith(`${skillsFolder?.split('/')[0]}/`));
    return snapshot(this.folder, new Set([...skills, ...beside]));
  }
}
