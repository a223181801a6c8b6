import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';

/** The folders of the runs that ended under `root` with no `--output`, the last to end first. */
export function runFolders(root: string): string[] {
  const runs = join(root, '.skill-evals', 'runs');
  if (!statSync(runs, { throwIfNoEntry: false })?.isDirectory()) return [];
  return readdirSync(runs)
    .map((name) => join(runs, name))
    .filter((folder) => existsSync(join(folder, 'run.json')))
    .map((folder) => ({ folder, ended: statSync(join(folder, 'run.json')).mtimeMs }))
    .sort((a, b) => b.ended - a.ended || (a.folder < b.folder ? 1 : -1))
    .map(({ folder }) => folder);
}
