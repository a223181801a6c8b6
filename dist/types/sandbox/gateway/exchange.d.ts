import type { IncomingHttpHeaders, IncomingMessage, ServerResponse } from 'node:http';
import type { Account, Entry, Ledger } from './ledger.js';
import type { Upstream } from './upstream.js';
/** One request of an agent or a judge, on its way to the vendor and back. */
export interface Exchange {
    route: URL;
    headers: IncomingHttpHeaders;
    body: Buffer;
    model: string;
    response: ServerResponse;
    /** Aborts when the client goes away. */
    signal: AbortSignal;
    upstream: Upstream;
    account: Account;
    ledger: Ledger;
    /** Absent on a route that costs nothing. */
    entry?: Entry;
    onAnswer?(): void;
    debug(text: string): void;
}
/** Throws past the limit on size. */
export declare function readBody(message: IncomingMessage): Promise<Buffer>;
/** Answers the client, with the model's reply or the vendor's objection. Throws `TrialError` where it gives up. */
export declare function forward(exchange: Exchange): Promise<void>;
