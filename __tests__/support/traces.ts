import { readdirSync, readFileSync, readlinkSync } from 'node:fs';
import { join, relative } from 'node:path';

/** The text of every regular file under a folder, and where each link points, by path. */
export function contentsOf(root: string): Record<string, string> {
  const walk = (folder: string): [string, string][] =>
    readdirSync(folder, { withFileTypes: true }).flatMap((entry): [string, string][] => {
      const path = join(folder, entry.name);
      if (entry.isDirectory()) return walk(path);
      return [[relative(root, path), entry.isFile() ? readFileSync(path, 'latin1') : `-> ${readlinkSync(path)}`]];
    });
  return Object.fromEntries(walk(root));
}

/** The processes, on Linux, whose working folder lies under a test's own temporary folder. */
export function processesIn(folder: string): string[] {
  return readdirSync('/proc').flatMap((pid) => {
    try {
      return /^\d+$/.test(pid) && readlinkSync(`/proc/${pid}/cwd`).startsWith(folder)
        ? [readFileSync(`/proc/${pid}/comm`, 'utf8').trim()]
        : [];
    } catch {
      return [];
    }
  });
}
