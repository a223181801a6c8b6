import type { Child } from '../../sandbox/sandbox.js';
import type { Reply, Session, SessionSetting, Turn } from '../agent.js';
/** One Claude Code process, which serves any number of turns and, through `/clear`, of conversations. */
export declare class ClaudeSession implements Session {
    private readonly setting;
    private readonly events;
    /** Claude Code reports the cost of the conversation so far. */
    private costSoFar;
    constructor(child: Child, setting: SessionSetting);
    send(turn: Turn): Promise<Reply>;
    reset(signal: AbortSignal): Promise<void>;
    close(): Promise<void>;
    private type;
}
