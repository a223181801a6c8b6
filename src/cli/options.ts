import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import type { SettingsInput } from '../options/schema.js';

/** Paths are typed from the current folder. One that is not there is left to be found from the root. */
export function withPaths(flags: SettingsInput, paths: string[]): SettingsInput {
  const isElsewhere = flags.root !== undefined && resolve(flags.root) !== process.cwd();
  const locate = (path: string): string =>
    isElsewhere && existsSync(path) && !existsSync(resolve(flags.root ?? '.', path)) ? resolve(path) : path;
  return { ...flags, paths: paths.map(locate), evals: flags.evals && locate(flags.evals) };
}
