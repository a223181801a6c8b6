import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { folder } from './folders.js';
import { PROJECT } from './paths.js';

/** What release 0.1.0 offered and wrote. */
export const RELEASE = join(PROJECT, '__tests__/fixtures/release-0.1.0');

/** A copy of the repository that the release set up and evaluated. */
export function releaseRepository() {
  const root = folder();
  cpSync(join(RELEASE, 'repository'), root, { recursive: true });
  return root;
}
