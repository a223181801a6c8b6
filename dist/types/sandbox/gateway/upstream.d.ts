import { type IncomingHttpHeaders, type IncomingMessage } from 'node:http';
import { type Key } from '../credentials.js';
import type { Vendor } from '../gateway.js';
import { Throttle } from './throttle.js';
export declare function proxyFor(url: URL, env: NodeJS.ProcessEnv): URL | undefined;
/** One vendor's API at one address, with the real key. */
export declare class Upstream {
    readonly vendor: Vendor;
    readonly key: Key;
    readonly urlSource: string;
    readonly throttle: Throttle;
    /** The models that it has answered for. */
    readonly served: Set<string>;
    readonly url: URL;
    private readonly proxy?;
    private readonly client;
    private agent?;
    /** Throws `SetupError` for an address or a key that no request could carry. */
    constructor(vendor: Vendor, key: Key, env: NodeJS.ProcessEnv, urlSource?: string);
    /** Resolves at the reply's headers. Redirects are not followed, so the key goes to no other host. */
    send(route: URL, given: IncomingHttpHeaders, body: Buffer, signal: AbortSignal): Promise<IncomingMessage>;
    close(): Promise<void>;
    private createAgent;
}
