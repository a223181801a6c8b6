import type { IncomingHttpHeaders } from 'node:http';
import { SetupError } from '../../problem.js';
import type { Upstream } from './upstream.js';
/** An attempt that brought no reply from the model. */
export interface Failure {
    /** 0 where no answer came at all. */
    status: number;
    headers: IncomingHttpHeaders;
    body: string;
}
export declare function describeFailure({ status, body }: Failure): string;
export declare function isRateLimit({ status }: Failure): boolean;
export declare function isTransient(failure: Failure): boolean;
/** How long the vendor asked us to wait, if it did. Google says so in the body. */
export declare function retryAfterMs({ headers, body }: Failure): number | undefined;
/**
 * The fault in the set-up that would fail every later request too. `model` is given only if it is the one under test
 * and has never answered: a side request for another model must not end the run.
 */
export declare function setupFault(failure: Failure, upstream: Upstream, model: string | undefined): SetupError | undefined;
