import { type SettingsInput } from './schema.js';
export declare const CONFIGURATION_FILES: string[];
/** What the optional `skill-evals.yaml` of a tree sets. Throws `SetupError` with every fault in it. */
export declare function readConfiguration(root: string): Promise<SettingsInput>;
