import type { PlannedCase } from '../../plan/plan.js';
import { type Arm } from '../../record/trial.js';
import { type Skill } from '../../skills/skill.js';
import type { Contents, Entry } from './contents.js';
/** All that a trial of one case on one arm can see. */
export interface Scene {
    skills: Skill[];
    system?: string;
    /** The workspace's files, in staging order. Listed only for a trial that runs. */
    entries(): Entry[];
    /** The installed skills' own files. */
    skillEntries(): Entry[];
    /** Where the case's fixtures are in the workspace. */
    fixtures: string[];
    digest: string;
}
/** Works out, once each, what trials see. Both arms get the head's cases, fixtures and hooks. */
export declare class Scenes {
    private readonly head;
    private readonly base;
    /** The head's files under the `shared` setting. */
    private readonly shared;
    private readonly scenes;
    private readonly listings;
    private sharedDigest;
    constructor(head: Contents, base: () => Promise<Contents>, 
    /** The head's files under the `shared` setting. */
    shared: string[]);
    /** Rejects with `TrialError` where the case cannot be staged. */
    of(planned: PlannedCase, arm: Arm): Promise<Scene>;
    private filesAt;
    private build;
}
