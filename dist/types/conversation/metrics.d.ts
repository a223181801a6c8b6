import type { Simulation } from '../suites/conversation.js';
import { type Meets } from './calls.js';
import { type Minutes } from './findings.js';
/** What the minutes do not tell of a conversation. */
interface Course {
    durationMs: number;
    latenciesMs: number[];
    /** False where a cap ended it, which leaves no success to judge. */
    ended: boolean;
    meets: Meets;
}
/** Notes `success` and every metric. The judge decides all of its part in one request. */
export declare function assess(simulation: Simulation, minutes: Minutes, course: Course): Promise<void>;
export {};
