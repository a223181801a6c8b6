import type { SessionSetting, Turn } from '../agent.js';
import { Ledger } from '../ledger.js';
import { type ClaudeEvent, type Result } from './events.js';
/** One turn of the stream-json protocol: keeps its ledger, and answers its requests for permission. */
export declare class Exchange {
    private readonly turn;
    private readonly write;
    readonly ledger: Ledger;
    private readonly offered;
    private interruption;
    private result;
    constructor(setting: SessionSetting, turn: Turn, write: (message: object) => void);
    /** Gives the result once the turn is over, and no interruption is on its way that could hit the next one. */
    take(event: ClaudeEvent): Result | undefined;
    private begin;
    private note;
    private permit;
    private interrupt;
}
