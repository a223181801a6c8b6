import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';

/** The root may be a folder of a larger checkout. */
export function checkoutOf(root: string, folder = root): string {
  if (existsSync(join(folder, '.git'))) return folder;
  return dirname(folder) === folder ? root : checkoutOf(root, dirname(folder));
}
