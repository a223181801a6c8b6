import type { Model } from '../models/model.js';
import type { Simulation } from '../suites/conversation.js';
import type { Meets } from './calls.js';
import type { Findings, Minutes } from './findings.js';
/** The side under test. Both methods put what it says and does into the minutes, and reject on abort. */
export interface Partner {
    meets: Meets;
    /** Gives it the chance to speak first. */
    greet?(signal: AbortSignal, onActivity: () => void): Promise<void>;
    reply(text: string, signal: AbortSignal, onActivity: () => void): Promise<{
        latencyMs?: number;
    }>;
    /** Whether it has ended the conversation of its own accord. */
    hasLeft?(): boolean;
}
interface Cast {
    partner: Partner;
    /** Without one the simulation is ungraded. */
    persona?: Model;
    minutes: Minutes;
    signal: AbortSignal;
}
/** Lets a model play the user until one side leaves or a cap is reached, and then assesses the conversation. */
export declare function simulate(simulation: Simulation, cast: Cast): Promise<Findings>;
export {};
