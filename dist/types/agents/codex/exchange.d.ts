import type { SessionSetting, Turn } from '../agent.js';
import { Ledger } from '../ledger.js';
import { type RpcMessage, type RpcProcess } from '../rpc.js';
import { type CodexTurn } from './events.js';
/** One turn of the app server's protocol: builds its steps, and answers its requests for approval. */
export declare class Exchange {
    private readonly rpc;
    private readonly threadId;
    private readonly setting;
    readonly ledger: Ledger;
    /** Whether any item was in a form that we know. Every turn has one, the user's message. */
    understood: boolean;
    private turnId;
    private interrupted;
    private readonly itemless;
    constructor(rpc: RpcProcess, threadId: string, setting: SessionSetting, turn: Turn);
    /** Gives the turn once it is over. */
    take(message: RpcMessage): CodexTurn | undefined;
    private approve;
    private interrupt;
    private note;
    private noteItem;
    private noteRaw;
}
