import type { IncomingMessage, ServerResponse } from 'node:http';
import type { PassRequest } from '../gateway.js';
import type { Account, Ledger } from './ledger.js';
import type { Upstream } from './upstream.js';
/** What stands behind a token. */
export interface Holder {
    request: PassRequest;
    upstream: Upstream;
    account: Account;
    inFlight: Set<ServerResponse>;
}
export interface Desk {
    holders: Map<string, Holder>;
    ledger: Ledger;
    debug(text: string): void;
}
/** Answers one request to the gateway. Never rejects. */
export declare function serve(incoming: IncomingMessage, response: ServerResponse, desk: Desk): Promise<void>;
