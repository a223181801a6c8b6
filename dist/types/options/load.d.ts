import { type Settings, type SettingsInput } from './schema.js';
/** Checks options and fills in defaults. A later layer wins over an earlier one. */
export declare function mergeSettings(...layers: SettingsInput[]): Settings;
/** `given` (flags or inputs) wins over `skill-evals.yaml`, which wins over `defaults`. */
export declare function loadSettings(given: SettingsInput, defaults?: SettingsInput): Promise<Settings>;
