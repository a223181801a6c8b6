import { readFile } from 'node:fs/promises';
import { posix } from 'node:path';
import type { Transcript } from '../../agents/transcript.js';
import type { Evidence } from '../../grade/evidence.js';
import type { Findings } from '../findings.js';
import type { Job } from '../job.js';
import { collect, difference, type Snapshot, snapshot, type WorkspaceChanges } from './workspace.js';

const PROSE = /\.(?:md|markdown|txt)$/i;

/** One behavior trial's workspace, and what the agent has changed in it. */
export class TrialWorkspace {
  private before: Snapshot = { files: new Map(), folders: [], unrestorable: new Set() };

  private constructor(
    readonly folder: string,
    private readonly job: Job,
  ) {}

  /** Whatever differs from now on is the agent's work. */
  static async marked(folder: string, job: Job): Promise<TrialWorkspace> {
    const workspace = new TrialWorkspace(folder, job);
    workspace.before = await workspace.list();
    return workspace;
  }

  async evidence(prompt: string, transcript: Transcript): Promise<Evidence> {
    const { planned, scene, observation } = this.job;
    const { files, changed, deleted } = await this.difference();
    const prose = scene.skillEntries().flatMap((entry) => ('from' in entry && PROSE.test(entry.to) ? entry.from : []));
    const skillTexts = await Promise.all(prose.map((file) => readFile(file, 'utf8')));
    const { usage, durationMs } = observation;
    const { reference } = planned.case;
    return {
      prompt,
      reference,
      transcript,
      workspace: this.folder,
      files,
      changed,
      deleted,
      skillTexts,
      usage,
      durationMs,
    };
  }

  /** The agent's files. Take them before any check or hook has run in the workspace. */
  async work(): Promise<Pick<Findings, 'files' | 'deleted'> & { changed: string[] }> {
    const { changed, deleted, whole } = await this.difference();
    const kept = await collect(this.folder, changed);
    return { files: [...kept], changed, deleted: whole && kept.size === changed.length ? deleted : undefined };
  }

  private async difference(): Promise<WorkspaceChanges> {
    return difference(this.before, await this.list());
  }

  private list(): Promise<Snapshot> {
    const { skillsFolder } = this.job.planned.column.agent;
    const installed = this.job.scene.skills.map((skill) => posix.join(skillsFolder ?? '.', skill.name));
    return snapshot(this.folder, installed);
  }
}
