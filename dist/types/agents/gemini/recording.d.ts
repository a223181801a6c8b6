import type { Listener } from '../acp/session.js';
import type { SessionSetting } from '../agent.js';
import type { Ledger } from '../ledger.js';
/**
 * Gemini CLI's events give a tool call's title, but neither its arguments nor its result. Its record of the chat has
 * both, and has each call before it asks for permission. A reply is written again whenever it has changed.
 */
export declare class Recording {
    private readonly setting;
    private readonly offsets;
    private readonly said;
    private readonly counted;
    constructor(setting: SessionSetting);
    listen(ledger: Ledger, sessionId: string): Listener;
    private find;
    private readNew;
    private note;
}
