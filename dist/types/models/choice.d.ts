import type { Settings } from '../options/schema.js';
import type { Vendor } from '../sandbox/gateway.js';
/** Which model to ask, and over which API. */
export interface ModelChoice {
    vendor: Vendor;
    id: string;
    /** An endpoint that speaks the vendor's API, in place of the vendor's own. */
    upstream?: {
        baseUrl: string;
        key?: string;
    };
    /** Merged into the body of each request. */
    extra?: Record<string, unknown>;
}
export declare function vendorOfModel(id: string): Vendor | undefined;
/** Undefined where nothing names a judge and there is no key for one. Throws `SetupError`. */
export declare function chooseJudge(settings: Settings, agentVendor: Vendor | undefined, env: NodeJS.ProcessEnv): ModelChoice | undefined;
