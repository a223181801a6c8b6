import type { Settings } from '../../options/schema.js';
import { type PlannedCase } from '../../plan/plan.js';
import type { Credentials } from '../../sandbox/credentials.js';
import type { Slot } from '../job.js';
import type { Scenes } from '../staging/scenes.js';
import { ResultCache } from './cache.js';
/** Finds a trial's place in the result cache. */
export declare class Recall {
    private readonly settings;
    private readonly credentials;
    private readonly scenes;
    readonly cache: ResultCache;
    constructor(settings: Settings, credentials: Credentials, scenes: Scenes, env: NodeJS.ProcessEnv);
    /** Undefined for a trial that is never cached: what it runs on could change without our seeing it. */
    keyOf(planned: PlannedCase, slot: Slot): Promise<string | undefined>;
    /** A result from one server, such as a scripted one on loopback, must not pass for another's. */
    private hostOf;
}
