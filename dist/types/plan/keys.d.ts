import type { Settings } from '../options/schema.js';
import type { Trial } from '../record/trial.js';
import type { PlannedCase } from './plan.js';
export declare function digestOf(...parts: unknown[]): string;
export interface Sight {
    /** The digest of all that the trial can see. */
    digest: string;
    /** The arm, if it is not the head and sees just what the head sees. Else one result would stand in for both. */
    twin: string | undefined;
    /** The host that serves the model. */
    host: string | undefined;
}
/** Everything that decides what the agent does. The arm is left out, so that a base reuses what it ran as a head. */
export declare function trialKey({ facts, column, case: own }: PlannedCase, slot: Pick<Trial, 'stage' | 'index'>, sight: Sight, settings: Settings): string;
/** Everything that decides how what the agent did is graded. */
export declare function gradingKey({ column, case: own }: PlannedCase, settings: Settings): string;
