import type { Child } from '../../sandbox/sandbox.js';
import type { Reply, Session, SessionSetting, Turn } from '../agent.js';
import { Ledger } from '../ledger.js';
import { type RpcMessage } from '../rpc.js';
/**
 * The Agent Client Protocol carries prompts and permissions alike for every agent, but not what a tool call was.
 * A listener takes that from the agent's own events, for one turn.
 */
export interface Listener {
    /** Gets every message of the turn, the response that ends it included. Says whether it knew the message. */
    hear(message: RpcMessage): boolean;
    /** Whether this call's arguments are still on their way, so that its request for permission has to wait. */
    awaits?(callId: string): boolean;
    /** Called when the turn has ended. Throws if the agent reported a failure in an event. */
    end?(): void;
}
export interface AcpAgent {
    title: string;
    /** The names of its own skills. */
    bundled: readonly string[];
    capabilities?: object;
    /** The effort, for an agent that takes it as an option of the session. */
    effort?: string;
    listen(ledger: Ledger, conversation: {
        id: string;
        prompt: string;
    }): Listener;
}
/** One process that speaks the Agent Client Protocol. Each conversation is a new session in it. */
export declare class AcpSession implements Session {
    private readonly agent;
    private readonly setting;
    private readonly rpc;
    private greeting;
    private sessionId;
    constructor(agent: AcpAgent, child: Child, setting: SessionSetting);
    send(turn: Turn): Promise<Reply>;
    reset(signal: AbortSignal): Promise<void>;
    close(): Promise<void>;
    private begin;
    private prompt;
    /** Says whether it could answer yet. */
    private permit;
}
