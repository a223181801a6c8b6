import type { SettingsInput } from '../options/schema.js';

/** Which skills and suites `list` and `validate` look at. */
export interface InspectOptions {
  /** The repository. The default is the current folder. */
  root?: string;
  /** Only these skill folders or suite files. */
  paths?: string | string[];
  /** Only these skills, by name or path. */
  skill?: string | string[];
  /** An eval file to pair with the one skill that is given. */
  evals?: string;
}

export function settingsInputOf({ paths = [], skill = [], ...rest }: InspectOptions): SettingsInput {
  return { ...rest, paths: [paths].flat(), skill: [skill].flat() };
}
