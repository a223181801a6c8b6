import { lstatSync, readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { lineOfFolders } from '../../basics/paths.js';
import { underGlobs } from '../../files/globs.js';
import { gitList } from '../../git/git.js';
import { CONFIGURATION_FILES } from '../../options/file.js';
import type { Settings } from '../../options/schema.js';
import { type CandidateFile, findCandidates } from '../../suites/discovery/candidates.js';
import { hasFilters } from './filters.js';
import { usedByChecks, withoutJournals } from './impact.js';

/** Files that decide what is found, wherever they lie. */
const DECISIVE = new Set([...CONFIGURATION_FILES, 'SKILL.md', 'marketplace.json', 'plugin.json', '.gitmodules']);
/** What may stand before and after a whole value in JSON, YAML or CSV, or the last step of a path. */
const OPENS = String.raw`(?:^|["'/\\\[,;|\t]\s*|[:-]\s+)`;
/** A path that is all dots, or ends by going up, names a folder without its name. */
const DOTS = String.raw`(?:[:[,]|- )\s*["']?\.|[/\\]\.\.`;
const CLOSES = String.raw`[/\\.]*[ \t]*(?:$|["'\]},;|#\t])`;

/** A link can add a skill to a catalog, and a submodule can hold anything. A deleted link has no extension to go by. */
function mayBeLink(root: string, file: string, skillNames: Set<string>): boolean {
  const found = lstatSync(join(root, file), { throwIfNoEntry: false });
  return found ? !found.isFile() : posix.extname(file) === '' || skillNames.has(posix.basename(file));
}

/** Whether a change lies in a suite's folder, which may hold hooks or `setup`. At the root only those count. */
function liesBeside(changed: string[], candidates: CandidateFile[], files: string[]): boolean {
  const homes = new Set(candidates.map(({ path, files: own }) => (own ? path : posix.dirname(path))));
  if (homes.delete('.')) {
    if (files.some((file) => /^hooks\.\w+$/.test(file))) return true;
    if (changed.some((file) => /^([^/]+\/)?setup\//.test(file))) return true;
  }
  const paths = new Set(candidates.map(({ path }) => path));
  return changed.some((file) => paths.has(file) || lineOfFolders(file).some((folder) => homes.has(folder)));
}

/** Whether a suite's text may name a changed file as a fixture: by its name, a parent folder's name, or `.` or `..`. */
function isNamed(root: string, changed: string[], candidates: CandidateFile[]): boolean {
  const names = new Set(changed.flatMap((file) => file.split('/')));
  // JSON and YAML can escape these characters, so a search of the text could miss the name.
  if ([...names].some((name) => /[^ -~]|["'\\]/.test(name))) return true;
  const literals = [...names].map((name) => name.replace(/\W/g, '\\$&'));
  const reference = new RegExp(`(?:${OPENS}(?:${literals.join('|')})|${DOTS})${CLOSES}`, 'im');
  const readable = candidates.flatMap(({ path, files }) => files?.filter((file) => file.endsWith('.json')) ?? [path]);
  return readable.some((path) => {
    try {
      const text = readFileSync(join(root, path), 'latin1');
      // A zero byte means UTF-16, which only the real reader decodes.
      return text.includes('\0') || reference.test(text);
    } catch {
      return true;
    }
  });
}

/**
 * True where the changed paths show that `select` would find nothing, without a skill or suite being loaded.
 * False means "unknown": the project has to be loaded to tell.
 */
export async function selectsNothing(
  change: { files: string[] },
  settings: Settings,
  baseSettings: Settings = settings,
): Promise<boolean> {
  if (hasFilters(settings) || settings.evals) return false;
  const { root } = settings;
  const changed = withoutJournals(change.files, settings);
  if (changed.length === 0) return true;
  if (changed.some((file) => DECISIVE.has(posix.basename(file)))) return false;
  if (changed.some(underGlobs([...settings.shared, ...baseSettings.shared]))) return false;
  if (changed.some(usedByChecks(settings))) return false;
  const listed = await gitList(root, ['ls-files', '-z', '--cached']);
  const files = [...new Set([...listed, ...changed])];
  const skills = new Set(files.filter((file) => posix.basename(file) === 'SKILL.md').map(posix.dirname));
  const skillNames = new Set([...skills].map((path) => posix.basename(path)));
  if (changed.some((file) => lineOfFolders(file).some((folder) => skills.has(folder)))) return false;
  if (changed.some((file) => mayBeLink(root, file, skillNames))) return false;
  const candidates = findCandidates({ files, links: new Map(), ignored: [] }, settings, []);
  return !liesBeside(changed, candidates, files) && !isNamed(root, changed, candidates);
}
