import type { Settings } from '../options/schema.js';
import { SetupError } from '../problem.js';
import type { Vendor } from './gateway.js';
import { type SignIn } from './sign-in.js';
/** A key that only the gateway holds. */
export interface Key {
    via: 'gateway';
    /** The variable that it came from. */
    source: string;
    baseUrl: string;
    headers: Record<string, string>;
    secrets: string[];
}
/** A vendor with no credential has no entry. */
export type Credentials = Partial<Record<Vendor, Key | SignIn>>;
interface VendorVariables {
    /** The header that each variable's value goes in, by preference. */
    keys: Record<string, (key: string) => Record<string, string>>;
    url: string;
    defaultUrl: string;
}
export declare const VENDORS: Record<Vendor, VendorVariables>;
/** Throws `SetupError` if `useLogin` is set and there is no usable sign-in. */
export declare function readCredentials(env: NodeJS.ProcessEnv, settings: Pick<Settings, 'useLogin'>): Promise<Credentials>;
export declare function missingCredential(vendor: Vendor): SetupError;
export {};
