import { readFile } from 'node:fs/promises';
import { basename, posix } from 'node:path';
import type { Transcript } from '../../agents/transcript.js';
import type { Evidence, Grading } from '../../grade/evidence.js';
import type { StagedFile } from '../../plan/inputs/fingerprints.js';
import type { Case } from '../../suites/case.js';
import type { HookedTrial } from '../hooks/hooks.js';
import type { TrialLog } from '../trial-log.js';
import type { ActiveTrial } from '../trial-runner.js';
import { collect, difference, type Snapshot, snapshot, type WorkspaceChanges } from './workspace.js';

const PROSE = /\.(?:md|markdown|txt)$/i;

/** One behavior trial's workspace: how it was set up, how it is graded, and what the agent has changed in it. */
export class TrialWorkspace {
  private before: Snapshot = { files: new Map(), folders: [], unrestorable: new Set() };

  constructor(
    private readonly trial: ActiveTrial,
    readonly folder: string,
    private readonly installed: StagedFile[],
    readonly grading: Grading,
    readonly hooked: HookedTrial | undefined,
  ) {}

  /** With its hooks' values filled in. */
  get case(): Case {
    return this.hooked?.case ?? this.trial.planned.case;
  }

  /** Whatever differs from now on is the agent's work. */
  async markStart(): Promise<void> {
    this.before = await this.list();
  }

  async evidence(prompt: string, transcript: Transcript): Promise<Evidence> {
    const { planned, log } = this.trial;
    const { whole, ...changes } = await this.difference();
    const prose = this.installed.filter((file) => PROSE.test(file.to));
    const skillTexts = await Promise.all(
      prose.map((file) => ('from' in file ? readFile(file.from, 'utf8') : file.content)),
    );
    const { usage, durationMs } = log;
    const { reference } = planned.case;
    return { prompt, reference, transcript, workspace: this.folder, ...changes, skillTexts, usage, durationMs };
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
    const skills = this.trial.inputs.skills.map((skill) => posix.join(skillsFolder ?? '.', skill.name));
    // What goes with a skill may also be a file of the project, which the agent is free to work on.
    const beside = this.installed.map(({ to }) => to).filter((to) => to.startsWith(`${skillsFolder?.split('/')[0]}/`));
    return snapshot(this.folder, new Set([...skills, ...beside]));
  }
}
