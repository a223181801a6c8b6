import type { Reply, SessionSetting, Turn } from '../agents/agent.js';
import { type PlannedColumn } from '../plan/plan.js';
import type { Observation } from './findings.js';
import type { HookedTrial } from './hooks/hooks.js';
import type { RunContext } from './job.js';
import type { Resources } from './resources.js';
export interface SessionRequest extends Pick<SessionSetting, 'mode' | 'workspace' | 'skills' | 'system' | 'effort'> {
    column: PlannedColumn;
    /** What a suite's hooks have set up for the trial. */
    hooked?: Pick<HookedTrial, 'env' | 'shared'>;
    /** Called when the model starts to answer. */
    onAnswer?(): void;
}
/** An agent's session together with the home folder and the gateway pass that end with it. */
export declare class AgentSession {
    private readonly session;
    private readonly pass;
    private readonly home;
    private readonly capUsd;
    private constructor();
    static open(request: SessionRequest, context: RunContext, resources: Resources): Promise<AgentSession>;
    get reusable(): boolean;
    reset(signal: AbortSignal): Promise<void>;
    /** Adds the turn to the observation, whatever comes of it. */
    say(turn: Omit<Turn, 'log'>, observation: Observation, onActivity?: () => void): Promise<Reply>;
    close(): Promise<void>;
    /** Gives the reason for which the gateway gave up on a request, if it did. */
    private account;
}
