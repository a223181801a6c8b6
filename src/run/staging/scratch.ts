import { existsSync, realpathSync } from 'node:fs';
import { mkdtemp } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';

/** Agents load these from every parent of their workspace. */
const INHERITED = [
  'CLAUDE.md',
  'AGENTS.md',
  'GEMINI.md',
  '.claude/skills',
  '.claude/CLAUDE.md',
  '.agents/skills',
  '.git',
];

function inherits(folder: string, root: string): boolean {
  if (folder === root || INHERITED.some((name) => existsSync(join(folder, name)))) return true;
  return dirname(folder) !== folder && inherits(dirname(folder), root);
}

/** A new folder for a run's workspaces and homes. `clean` says that no parent of it has skills or instructions. */
export async function makeScratch(root: string): Promise<{ folder: string; clean: boolean }> {
  const others =
    process.platform === 'win32' ? [join(process.env.SystemRoot ?? 'C:\\Windows', 'Temp')] : ['/tmp', '/var/tmp'];
  const places = [tmpdir(), ...others].filter((place) => existsSync(place)).map((place) => realpathSync(place));
  const place = places.find((each) => !inherits(each, root));
  return { folder: await mkdtemp(join(place ?? places[0] ?? tmpdir(), 'skill-evals-')), clean: place !== undefined };
}
