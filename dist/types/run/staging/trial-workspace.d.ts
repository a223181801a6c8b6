import type { Transcript } from '../../agents/transcript.js';
import type { Evidence } from '../../grade/evidence.js';
import type { Findings } from '../findings.js';
import type { Job } from '../job.js';
/** One behavior trial's workspace, and what the agent has changed in it. */
export declare class TrialWorkspace {
    readonly folder: string;
    private readonly job;
    private before;
    private constructor();
    /** Whatever differs from now on is the agent's work. */
    static marked(folder: string, job: Job): Promise<TrialWorkspace>;
    evidence(prompt: string, transcript: Transcript): Promise<Evidence>;
    /** The agent's files. Take them before any check or hook has run in the workspace. */
    work(): Promise<Pick<Findings, 'files' | 'deleted'> & {
        changed: string[];
    }>;
    private difference;
    private list;
}
