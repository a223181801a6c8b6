import { type PlannedCase } from '../plan/plan.js';
import { type Trial } from '../record/trial.js';
import type { Recall } from './cache/recall.js';
import { type Findings } from './findings.js';
import type { RunContext, Slot } from './job.js';
import type { Resources } from './resources.js';
import type { Scenes } from './staging/scenes.js';
export interface Sources {
    scenes: Scenes;
    recall: Recall;
    /** The head's name of each renamed skill, by its name on the base. */
    renamed: Map<string, string>;
}
/** Gives one trial's result, from the cache or by running it, and leaves it on disk. */
export declare class TrialRunner {
    private readonly context;
    private readonly resources;
    private readonly sources;
    private readonly graders;
    private readonly routing;
    private readonly behavior;
    private readonly routingSlots;
    private readonly inHand;
    private readonly preflights;
    private readonly attempts;
    private bots;
    constructor(context: RunContext, resources: Resources, sources: Sources);
    open(cases: PlannedCase[]): Promise<void>;
    /** Rejects only with `SetupError`. */
    run(planned: PlannedCase, slot: Slot, started: () => void): Promise<{
        trial: Trial;
        findings: Findings;
    }>;
    close(): Promise<void>;
    private find;
    private perform;
    private asTrialError;
    private keep;
    private preflightOf;
}
