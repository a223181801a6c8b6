import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import type { SettingsInput } from '../options/schema.js';

/** Adds the path arguments. With `--root`, a path that exists only from the current folder is made absolute. */
export function withPaths(flags: SettingsInput, paths: string[]): SettingsInput {
  const isElsewhere = flags.root !== undefined && resolve(flags.root) !== process.cwd();
  const locate = (path: string): string =>
    isElsewhere && existsSync(path) && !existsSync(resolve(flags.root ?? '.', path)) ? resolve(path) : path;
  return { ...flags, paths: paths.map(locate), evals: flags.evals && locate(flags.evals) };
}
