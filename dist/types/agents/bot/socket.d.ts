import { Breakdown } from '../../conversation/findings.js';
export declare class HangUp extends Breakdown {
    readonly code: number;
    constructor(code: number, reason: string);
    get orderly(): boolean;
}
export interface Dial {
    url: URL;
    /** How long to keep trying, and then how long to wait for `bot-ready`. */
    connectMs: number;
    handshakeMs: number;
    onMessage(type: string, data: Record<string, unknown>): void;
    onHangUp(error: HangUp): void;
    /** Throws if there is no use in trying again. */
    checkAlive?(): void;
    signal: AbortSignal;
}
/** One RTVI connection. */
export declare class BotSocket {
    #private;
    private constructor();
    /** Connects and shakes hands. Rejects with a `Breakdown` that says which of the two failed. */
    static open(dial: Dial): Promise<BotSocket>;
    /** Dropped if the bot has gone, which whoever waits for its answer is told. */
    send(type: string, data: object): void;
    /** Sends one of the messages that Pipecat's eval transport adds to RTVI. */
    instruct(name: 'configure' | 'context' | 'image' | 'cancel', data?: object): void;
    /** Never rejects. */
    close(): Promise<void>;
}
