import { posix } from 'node:path';
import { isUnder, lineOfFolders, underAny } from '../basics/paths.js';
import { underGlobs } from '../files/globs.js';
import { cleanPath, leaves, locate } from '../files/location.js';
import { readTextIfAble } from '../files/read-text.js';
import { readableByChecks } from '../options/checks-module.js';
import { CONFIGURATION_FILES } from '../options/file.js';
import type { Settings } from '../options/schema.js';
import { barePathsIn } from '../skills/allusions.js';
import { withPartedPaths } from '../skills/glued-paths.js';
import { rootPathsIn } from '../skills/mentions.js';
import { DEFAULT_PLACES } from '../skills/plugin-manifest.js';
import type { Project } from '../suites/case.js';
import { casesOf, copiedPaths, sectionOf } from '../suites/suite-case.js';
import { traceLink } from './links.js';

/** Whether a project's trials may use a path, or something under it. It errs towards yes. */
export type Reach = (path: string) => boolean;

const UPWARD_PATH = /(?:\.\.?\/)+[\w.@/-]*[\w-]/g;
const MAY_NAME_PATHS = /\.(?:md|[cm]?[jt]s|py|sh|json)$/;

function pluginFolders({ catalogs, unlisted = [], withoutSkills = [] }: Project): string[] {
  const withSkills = [...catalogs, ...unlisted].flatMap(({ plugins }) => [...(plugins?.values() ?? [])]);
  const manifests = [...withSkills, ...withoutSkills].flatMap(({ manifests }) => [...manifests.values()]);
  const needs = manifests.some(({ own, entry }) => own?.dependencies ?? entry?.dependencies);
  return [...new Set([...withSkills, ...(needs ? withoutSkills : [])].map(({ folder }) => folder))];
}

function declaredPaths(project: Project, { checks }: Settings): string[] {
  const cases = casesOf(project);
  const copiesAll = cases.some((entry) => entry.case.overlays.some(({ kind }) => kind === 'project'));
  const hooks = project.suites.flatMap((suite) => suite.hooks ?? []);
  const turns = cases.flatMap(({ case: { conversation } }) =>
    conversation?.kind === 'scripted' ? conversation.turns : [],
  );
  return [
    ...(copiesAll ? ['.'] : []),
    ...CONFIGURATION_FILES,
    ...(checks ? [readableByChecks(checks)] : []),
    ...project.skills.map(({ path }) => path),
    ...project.catalogs.flatMap(({ manifest }) => manifest ?? []),
    ...pluginFolders(project).flatMap((folder) => (folder === '.' ? Object.values(DEFAULT_PLACES) : folder)),
    ...[...project.suites, ...project.broken].flatMap(({ path, owns = [] }) => [path, ...owns]),
    ...hooks.map(readableByChecks),
    ...turns.flatMap(({ image, audio }) => [image, audio].filter((path) => path !== undefined)),
    ...cases.flatMap((entry) => [...copiedPaths(entry.case), sectionOf(entry)?.file ?? entry.suite.path]),
    ...cases.flatMap((entry) => sectionOf(entry)?.included ?? []),
  ];
}

/** The paths that a text names from its own folder, as an import or a link to `../../common/style.md` does. */
function pathsNamedIn(root: string, file: string): string[] {
  const text = (MAY_NAME_PATHS.test(file) && readTextIfAble(root, file)) || '';
  // A manifest's paths start above the folder that holds it.
  const folder = posix.dirname(
    file.replace(/(?:^|(?<=\/))(?:\.[\w-]+-plugin|\.github\/plugin|\.agents\/plugins)\//, ''),
  );
  // Any other plugin than one at the root is used whole.
  const relative = [
    ...(withPartedPaths(text).match(UPWARD_PATH) ?? []),
    ...(folder !== '.' && file.endsWith('.md') ? barePathsIn(text) : []),
  ];
  const written = [...relative.map((path) => `${folder}/${path}`), ...rootPathsIn(text).paths];
  return written.map(cleanPath).filter((path) => path !== '.' && !leaves(path));
}

export function reachOf(project: Project, settings: Settings): Reach {
  const { root, files, folderLinks = [] } = project;
  const used = new Set(declaredPaths(project, settings));
  const isShared = underGlobs(settings.shared);
  let unread = [...files, ...folderLinks];
  for (let size = 0; size < used.size && !used.has('.'); ) {
    size = used.size;
    const isUsed = underAny(used);
    const [reached, rest]: [string[], string[]] = [[], []];
    for (const path of unread) (isUsed(path) || isShared(path) ? reached : rest).push(path);
    unread = rest;
    for (const path of reached) {
      locate(root, path);
      const { target = path } = traceLink(root, path);
      for (const each of [target, ...pathsNamedIn(root, target)]) used.add(each);
    }
  }
  const isUsed = underAny(used);
  const holders = new Set([...used].flatMap(lineOfFolders));
  return (path) =>
    isUsed(path) ||
    holders.has(path) ||
    isShared(path) ||
    settings.shared.some((glob) => isUnder(cleanPath(glob), path));
}
