import type { Vendor } from '../gateway.js';
import type { Tokens } from '../prices.js';
/** What the gateway knows of one vendor's API. */
export interface Protocol {
    /** The only paths that are forwarded. */
    routes: RegExp;
    /** Of those, the ones that cost nothing. */
    unbilled: RegExp;
    /** The path at the vendor, given the path of its base URL. */
    pathAt(base: string, path: string): string;
    choice(request: unknown, path: string): {
        model: unknown;
        effort: unknown;
    };
    /** The part of a reply, or of one event of a stream, that counts tokens. Later counts replace earlier ones. */
    counts(event: unknown): unknown;
    tokens(counts: unknown): Tokens;
    /** Matches the event without which a stream is incomplete. */
    lastEvent: RegExp;
    errorBody(status: number, message: string): object;
}
export declare const PROTOCOLS: Record<Vendor, Protocol>;
