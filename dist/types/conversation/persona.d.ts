import type { Model } from '../models/model.js';
import type { Simulation } from '../suites/conversation.js';
import { type Minutes } from './findings.js';
/** All that the simulated user is told. The criteria are left out by type. */
type Role = Pick<Simulation, 'persona' | 'goal'>;
export type Move = {
    say: string;
} | {
    hangUp: {
        success: boolean;
        reason: string;
    };
};
export declare function nextMove(role: Role, model: Model, minutes: Minutes, signal: AbortSignal): Promise<Move>;
export {};
