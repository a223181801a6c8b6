import type { Child } from '../../sandbox/sandbox.js';
import type { Reply, Session, SessionSetting, Turn } from '../agent.js';
/** One `codex app-server` process. Each conversation is a new thread in it. */
export declare class CodexSession implements Session {
    private readonly setting;
    private readonly rpc;
    private current;
    constructor(child: Child, setting: SessionSetting);
    send(turn: Turn): Promise<Reply>;
    reset(signal: AbortSignal): Promise<void>;
    close(): Promise<void>;
    private begin;
}
