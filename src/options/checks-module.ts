import { posix } from 'node:path';
import { SetupError } from '../basics/problem.js';
import { locate, realPath } from '../files/location.js';

/** What the module may read: its folder, or only itself if that folder is the root, where `.env` holds keys. */
export function readableByChecks(module: string): string {
  return posix.dirname(module) === '.' ? module : posix.dirname(module);
}

function faultOf(root: string, module: string): string | undefined {
  const location = locate(root, module);
  if (location === 'outside') return 'is outside the repository';
  if (location !== 'file') return 'is not a file';
  // The sandbox would not show a link's target, and a change to the target would select no case.
  return realPath(root, module) === module ? undefined : `leads to ${realPath(root, module)}`;
}

/** Throws `SetupError` unless the `checks` setting names a file of the repository. The file is not opened. */
export function requireChecksModule(root: string, module: string): void {
  const fault = faultOf(root, module);
  if (!fault) return;
  const remedy = "Give the path of the module itself, from the repository's root, or remove `checks`.";
  throw SetupError.of('checks-module', `\`checks\` in skill-evals.yaml names ${module}, which ${fault}.`, remedy);
}
