import type { Credentials } from './credentials.js';
/** Removes the secrets of the environment and of `credentials`, plain or encoded, and whatever looks like one. */
export declare function createRedactor(env: NodeJS.ProcessEnv, credentials?: Credentials, passed?: string[]): (text: string) => string;
