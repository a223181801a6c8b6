import { posix, resolve } from 'node:path';
import { lineOfFolders } from '../basics/paths.js';
import type { Problem } from '../basics/problem.js';
import { readTree, type Tree, walk } from '../files/file-tree.js';
import { matchingGlobs } from '../files/globs.js';
import { leaves, locate } from '../files/location.js';
import type { Settings } from '../options/schema.js';
import { findCatalogs } from '../skills/catalogs.js';
import { readSkill } from '../skills/read-skill.js';
import type { Project } from './case.js';
import { givenPaths, linksByHand } from './discovery/by-hand.js';
import { type CandidateFile, findCandidates, suiteNameTest } from './discovery/candidates.js';
import { withoutForeign } from './discovery/foreign-cases.js';
import { createIgnoreFilter, type IgnoreFilter, keeperOf } from './discovery/ignore-filter.js';
import { createLinker, createNamer } from './discovery/link.js';
import { withoutOutput } from './discovery/own-output.js';
import { NOT_RUN, withProseFiles } from './discovery/prose-files.js';
import { recognise } from './discovery/recognise.js';
import { KEPT_WITH_RESULTS, withoutArchived } from './discovery/repeats.js';
import { findSkillFolders } from './discovery/skill-folders.js';
import { type Loading, loadSuite } from './load-suite.js';
import { copiedPaths } from './suite-case.js';

/** Where a project's files are listed from. By default the root is read, less what git ignores. */
interface Listing {
  /** The root is a copy of a commit, and nothing in it counts as ignored. */
  committed?: boolean;
  /** The root's tree, read already. */
  checkout?: Tree;
  /** The tree of a root that stands for a commit. Naming an ignored file does not add it, since no commit has it. */
  copy?: Tree;
}

/** Finds and reads the skills and suites under a root. It reports bad files and never throws on them. */
export async function loadProject(root: string, settings: Settings, listing: Listing = {}): Promise<Project> {
  const absolute = resolve(root);
  const named = givenPaths(settings);
  const whole =
    listing.copy ??
    withNamed(absolute, listing.checkout ?? (await readTree(absolute, listing.committed ? [] : undefined)), named);
  const tree = forDiscovery(whole, settings, named);
  const screen = createIgnoreFilter(new Set(tree.files), settings, named);
  const problems: Problem[] = [];
  const report = (problem: Problem): void => void problems.push(problem);
  const { folders, leftOut } = findSkillFolders(absolute, tree, screen, named);
  const skills = folders.filter((path) => !leaves(path)).map((path) => readSkill(absolute, path, report));
  const isLeftOut = (folder: string): boolean => !!screen(folder, 'skill');
  const { catalogs, unlisted, withoutSkills } = findCatalogs(absolute, tree, whole.files, skills, isLeftOut, report);
  const project: Project = {
    root: absolute,
    ...contentsOf(withoutOutput(whole, settings), named),
    skills,
    catalogs,
    unlisted,
    withoutSkills,
    suites: [],
    broken: [],
    leftOut,
    problems,
  };
  const listed = new Set(catalogs.flatMap((catalog) => (catalog.manifest ? catalog.skills : [])));
  const loading: Loading = {
    root: absolute,
    settings,
    skills,
    catalogs,
    link: createLinker(skills, tree, linksByHand(settings, project, report), listed),
    skillsFor: createNamer(skills, listed),
    skillFolders: new Set(['.', ...skills.flatMap((skill) => lineOfFolders(skill.path))]),
    escapes: [...tree.links].flatMap(([link, target]) => (leaves(target) && !leaves(link) ? [link] : [])),
  };
  const skillReasons = new Map(leftOut.map(({ path, reason }) => [path, reason]));
  const screenSuite: IgnoreFilter = (path, kind) => {
    const skill = lineOfFolders(path).find((folder) => skillReasons.has(folder) && folder !== path);
    return screen(path, kind) ?? (skill && !named.includes(path) ? skillReasons.get(skill) : undefined);
  };
  const reporters = new Map<Problem, string>();
  for (const candidate of findCandidates(tree, settings, named).flatMap((each) => withoutForeign(absolute, each))) {
    const known = problems.length;
    addSuite(project, candidate, screenSuite, named, loading);
    for (const problem of problems.slice(known)) reporters.set(problem, candidate.path);
  }
  const isWanted = matchingGlobs([...settings.include, ...Object.keys(settings.link)]);
  const isAskedFor = (path: string): boolean =>
    isWanted(path) || (named.includes(path) && !loading.skillFolders.has(path));
  return withProseFiles(withoutArchived(withoutFixtures(project, named, reporters), isAskedFor), screenSuite);
}

/** Apart from suites, what discovery goes by: skills, manifests, saved results and Magpie's folders. */
const TELLING =
  /(?:skill\.md|(?:marketplace|plugin|run)\.json|report\.html|prompt\.md|case\.yaml)$|(?:fixtures|graders|mocks)\/|-workspace\//i;

/** Most files of a large repository tell nothing, and one pass spares every later step from looking at them. */
function forDiscovery(tree: Tree, settings: Settings, named: string[]): Tree {
  const linked = new Set([...tree.links].flat());
  const maySuit = suiteNameTest(settings, named);
  const tells = (path: string): boolean => TELLING.test(path) || maySuit(path) || (linked.size > 0 && linked.has(path));
  return { ...tree, files: tree.files.filter(tells) };
}

function contentsOf({ files, links }: Tree, named: string[]): Pick<Project, 'files' | 'folderLinks'> {
  const linkedFiles = new Set(links.size > 0 ? files.filter((path) => links.has(path)) : []);
  const folderLinks = [...links].filter(([link, target]) => !leaves(link) && !leaves(target) && !linkedFiles.has(link));
  const inside = named.some(leaves) ? files.filter((path) => !leaves(path)) : files;
  return { files: inside, folderLinks: folderLinks.map(([link]) => link) };
}

/** What the user names is read even if it is ignored, or lies outside the root. */
function withNamed(root: string, tree: Tree, named: string[]): Tree {
  if (named.length === 0) return tree;
  const added: Tree = { files: [], links: new Map(), ignored: [] };
  const skipped = new Set(tree.ignored);
  for (const path of named) {
    const location = locate(root, path, path);
    const isUnseen = leaves(path) || lineOfFolders(path).some((folder) => skipped.has(folder));
    if (location === 'folder' && isUnseen) walk(root, path, added);
    else if (location === 'file' || location === 'outside') added.files.push(path);
  }
  const ignored = tree.ignored.filter((path) => !named.some((each) => lineOfFolders(each).includes(path)));
  return {
    files: [...new Set([...tree.files, ...added.files])],
    links: new Map([...tree.links, ...added.links]),
    ignored,
  };
}

function addSuite(
  project: Project,
  candidate: CandidateFile,
  screen: IgnoreFilter,
  named: string[],
  loading: Loading,
): void {
  const { path } = candidate;
  const recognised = recognise(project.root, candidate, loading.settings.keys);
  if (!recognised) return;
  const isAskedFor = lineOfFolders(path).some((each) => each !== '.' && named.includes(each));
  const keeper = keeperOf(path);
  // One that names another skill is an example.
  const isOwn = keeper !== undefined && [undefined, posix.basename(keeper)].includes(recognised.declaredName);
  const isKept = (isOwn || KEPT_WITH_RESULTS.test(path)) && ['triggers', 'standard'].includes(recognised.dialect);
  const screened = screen(path, isKept ? 'kept-suite' : 'suite');
  const reason = recognised.byPathOnly && !isAskedFor ? 'runs only when given by path' : screened;
  if (reason) return void (recognised.passedOver || project.leftOut.push({ path, reason }));
  const loaded = loadSuite(candidate, recognised, loading);
  // What does not load there is an old draft, and no fault.
  const asResults = isKept && !('suites' in loaded) && screen(path, 'suite');
  if (asResults) return void project.leftOut.push({ path, reason: asResults });
  if ('broken' in loaded) project.broken.push(loaded.broken);
  else if ('suites' in loaded) {
    project.suites.push(...loaded.suites);
    for (const problem of loaded.problems) project.problems.push(problem);
  } else {
    project.leftOut.push({ path, reason: loaded.reason });
    project.problems.push(loaded.passedOver);
  }
}

/**
 * A skill that works on eval files has some as fixtures, broken ones too. They are not suites of this project.
 * `reporters` has the suite that met each problem, since what a suite says of its own parts must stay.
 */
function withoutFixtures(project: Project, named: string[], reporters: Map<Problem, string>): Project {
  const owners = new Map<string, string>();
  for (const { path, cases } of project.suites) {
    const folder = posix.dirname(path);
    // A case that copies a wider folder does not make the suites in it fixtures.
    const own = cases.flatMap(copiedPaths).filter((from) => from !== path && from.startsWith(`${folder}/`));
    const answers = cases.flatMap(({ mockFiles = [] }) => mockFiles).filter((file) => file !== path);
    for (const from of [...own, ...answers]) owners.set(from, path);
  }
  const dropped = new Set<string | undefined>();
  const isSuite = ({ path }: { path: string }): boolean => {
    const owner = owners.get(lineOfFolders(path).find((each) => owners.has(each)) ?? '');
    if (!owner || named.includes(path)) return true;
    dropped.add(path);
    project.leftOut.push({ path, reason: `a fixture of ${owner}` });
    return false;
  };
  const notRun = project.leftOut.filter(({ reason }) => reason === NOT_RUN);
  const fixtures = new Set(notRun.filter((each) => !isSuite(each)));
  const [suites, broken] = [project.suites.filter(isSuite), project.broken.filter(isSuite)];
  const leftOut = project.leftOut.filter((each) => !fixtures.has(each));
  const problems = project.problems.filter((problem) => !dropped.has(reporters.get(problem) ?? problem.file));
  return { ...project, suites, broken, leftOut, problems };
}
