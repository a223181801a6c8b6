import type { AgentPackage } from '../install.js';
export declare const COPILOT: AgentPackage;
/**
 * The executable unpacks 235 MB into each new home folder, unless it is shown a copy. This makes that copy once, in
 * our cache folder, where trials can read it and cannot change it.
 */
export declare function unpack(file: string, version: string, env: NodeJS.ProcessEnv): Promise<string>;
