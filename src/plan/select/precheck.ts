import { existsSync, lstatSync, readFileSync } from 'node:fs';
import { join, posix, resolve } from 'node:path';
import { usesCheckout } from '../../agents/targets/command-agent.js';
import { literalPattern } from '../../basics/literal-pattern.js';
import { memoize } from '../../basics/memoize.js';
import { fromRoot, isUnder, lineOfFolders } from '../../basics/paths.js';
import { isDecisive } from '../../changes/defining-files.js';
import { underGlobs } from '../../files/globs.js';
import { readTextIfAble } from '../../files/read-text.js';
import { gitList } from '../../git/git.js';
import { isJournal } from '../../journal/locations.js';
import { readableByChecks } from '../../options/checks-module.js';
import type { Settings } from '../../options/schema.js';
import { DEFAULT_PLACES } from '../../skills/plugin-manifest.js';
import { type CandidateFile, findCandidates } from '../../suites/discovery/candidates.js';
import { isCode } from '../inputs/plugin-files.js';
import { LOCKFILES } from '../inputs/plugin-packages.js';
import { References } from '../inputs/references.js';
import { hasFilters } from './filters.js';

/** What may stand before and after a whole value in JSON, YAML or CSV, or the last step of a path. */
const OPENS = String.raw`(?:^|["'/\\\[,;|\t]\s*|[:-]\s+)`;
/** A path that is all dots, or ends by going up, names a folder without its name. */
const DOTS = String.raw`(?:[:[,]|- )\s*["']?\.|[/\\]\.\.`;
const CLOSES = String.raw`[/\\.]*[ \t]*(?:$|["'\]},;|#\t*])`;
/** The files of a suite that is a folder which may name others. */
const NAMING = /\.(?:json|yaml|sh)$|\/prompt\.md$/;
/** A suite with both may name a file of mocks, which may name any other. */
const [MOCKS, DATA_FILE] = [/\bmocks?["']?\s*:/, /\.(?:jsonc?|ya?ml)\b/i];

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
function isNamed(root: string, changed: string[], candidates: CandidateFile[], all: string[]): boolean {
  const names = new Set(changed.flatMap((file) => file.split('/')));
  // JSON and YAML can escape these characters, so a search of the text could miss the name.
  if ([...names].some((name) => /[^ -~]|["'\\]/.test(name))) return true;
  const literals = [...names].map(literalPattern);
  const reference = new RegExp(`(?:${OPENS}(?:${literals.join('|')})|${DOTS})${CLOSES}`, 'im');
  const readable = candidates.flatMap(({ path, files }) => files?.filter((file) => NAMING.test(file)) ?? [path]);
  readable.push(...all.filter((file) => posix.basename(file) === '.vally.yaml'));
  return readable.some((path) => {
    try {
      const text = readFileSync(join(root, path), 'latin1');
      // A zero byte means UTF-16, which only the real reader decodes.
      return text.includes('\0') || reference.test(text) || (MOCKS.test(text) && DATA_FILE.test(text));
    } catch {
      return true;
    }
  });
}

/** Whether a skill, or code in one of the `homes`, may name a changed file by a relative path. */
function isReferenced(root: string, changed: string[], homes: Set<string>, files: string[]): boolean {
  const references = new References({ root, files });
  const homesOf = memoize((folder: string) => lineOfFolders(folder).filter((each) => homes.has(each)));
  const byHome = new Map([...homes].map((home): [string, string[]] => [home, []]));
  for (const file of files) for (const home of homesOf(posix.dirname(file))) byHome.get(home)?.push(file);
  const hasPlugins = files.some(isManifest);
  return [...byHome].some(([home, own]) => {
    const { named, files: reached } = references.from(home, own);
    if (named.some((path) => changed.some((file) => file.startsWith(path.replace(/\.[cm]?jsx?$/, ''))))) return true;
    // A plugin's files lead further than their relative paths.
    const usesRoot = (file: string): boolean => references.textOf(file).includes('PLUGIN_ROOT');
    return hasPlugins && (reached.some(isCode) || [...own, ...reached].some(usesRoot));
  });
}

const isManifest = (file: string): boolean => /(?:^|\/)(?:plugin|marketplace)\.json$/.test(file);

/** Whether a change may lie in a plugin's folder, or a plugin at the root has parts, which may lead anywhere. */
function mayTouchPlugin(root: string, changed: string[], holders: string[], files: string[]): boolean {
  const manifests = files.filter(isManifest);
  if (manifests.length === 0) return false;
  // These tell Node how to load the scripts of a plugin at the root and what they import, though no text names them.
  const forNode = ['package.json', 'node_modules', ...LOCKFILES];
  if (changed.some((file) => forNode.some((path) => isUnder(file, path)))) return true;
  const folders = new Set([...holders, ...manifests].flatMap(lineOfFolders));
  if (changed.some((file) => file.includes('/') && folders.has(file.slice(0, file.indexOf('/'))))) return true;
  const places = Object.values(DEFAULT_PLACES);
  const isPart = (file: string): boolean =>
    !file.startsWith('.github/workflows/') && places.some((place) => `/${file}/`.includes(`/${place}/`));
  const declares = new RegExp(`"(?:${[...Object.keys(DEFAULT_PLACES), 'experimental'].join('|')})"\\s*:`);
  return files.some(isPart) || manifests.some((file) => declares.test(readTextIfAble(root, file) ?? ''));
}

/** Whether some case may start from a copy of the whole repository. */
function mayCopyProject({ root, projectWorkspace }: Settings, homes: string[], files: string[]): boolean {
  if (projectWorkspace !== undefined) return projectWorkspace;
  const isSetup = (file: string): boolean => /(?:^|\/)setup\//.test(file) && homes.some((home) => isUnder(file, home));
  return existsSync(join(root, '_bmad')) || files.some(isSetup);
}

/**
 * True where the changed paths show that `select` would find nothing, without a skill or suite being loaded.
 * False means "unknown": the project has to be loaded to tell.
 */
export async function selectsNothing(change: { files: string[] }, settings: Settings): Promise<boolean> {
  if (hasFilters(settings) || settings.evals || usesCheckout(settings)) return false;
  const { root, checks, mount, shared } = settings;
  if (change.files.length === 0) return true;
  if (change.files.some((file) => isDecisive(file) || posix.basename(file) === '.gitmodules')) return false;
  // Most changes that select something are told here, before the repository is listed.
  const isInSkill = (file: string): boolean =>
    lineOfFolders(file).some((folder) => existsSync(join(root, folder, 'SKILL.md')));
  if (change.files.some((file) => !isJournal(file) && isInSkill(file))) return false;
  const stages = await gitList(root, ['ls-files', '-z', '--stage']);
  const files = [...new Set([...stages.map((line) => line.slice(line.indexOf('\t') + 1)), ...change.files])];
  const candidates = findCandidates({ files, links: new Map(), ignored: [] }, settings, []);
  const homes = [...new Set(candidates.map(({ path, files: own }) => posix.join(path, own ? '../..' : '..')))];
  const changed = change.files.filter((file) => !isJournal(file) || !homes.includes(posix.dirname(file)));
  if (changed.length === 0) return true;
  // What a link or a submodule leads to is not listed under it.
  const opaque = stages.filter((line) => /^1[26]0/.test(line)).map((line) => line.slice(line.indexOf('\t') + 1));
  const skills = files.filter((file) => posix.basename(file) === 'SKILL.md').map(posix.dirname);
  const skillNames = new Set(skills.map((path) => posix.basename(path)));
  const mounts = mount.map((text) => fromRoot(root, resolve(root, text.replace(/:r[ow]$/, ''))));
  const read = [...mounts, ...(checks ? [readableByChecks(checks)] : [])];
  const isRead = (file: string): boolean => isInSkill(file) || read.some((path) => isUnder(file, path));
  if (changed.some(isRead) || changed.some(underGlobs(shared)) || mayCopyProject(settings, homes, files)) return false;
  if (changed.some((file) => mayBeLink(root, file, skillNames))) return false;
  if (settings.install === 'plugin' && mayTouchPlugin(root, changed, [...skills, ...opaque], files)) return false;
  if (liesBeside(changed, candidates, files) || isNamed(root, changed, candidates, files)) return false;
  const code = [...files.filter((file) => /(?:^|\/)hooks\.(?:mjs|py)$/.test(file)), ...(checks ? [checks] : [])];
  const naming = new Set([...skills, ...code.map(posix.dirname)]);
  if (naming.has('.') || opaque.some((path) => lineOfFolders(path).some((folder) => naming.has(folder)))) return false;
  return !isReferenced(root, changed, naming, files);
}
