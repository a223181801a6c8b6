import { existsSync } from 'node:fs';
import { join, posix } from 'node:path';
import { groupBy } from '../../basics/group-by.js';
import { parseJson } from '../../basics/json.js';
import { isUnder, lineOfFolders } from '../../basics/paths.js';
import { counted, someOf } from '../../basics/phrases.js';
import type { Problem } from '../../basics/problem.js';
import { underGlobs } from '../../files/globs.js';
import { realPath } from '../../files/location.js';
import { readTextIfAble } from '../../files/read-text.js';
import { skillFileOf } from '../../skills/read-skill.js';
import { CLAUDE_MARKETPLACE, refusalOf } from '../../skills/refused-entry.js';
import { type Catalog, pluginOfCatalog, type Skill } from '../../skills/skill.js';
import { sharedWords, similarity, wordsOf } from '../../skills/wording.js';
import type { Suite } from '../../suites/case.js';
import { casesOf, type SuiteCase } from '../../suites/suite-case.js';
import type { Impact } from './impact.js';
import { leftPlugins } from './left-plugins.js';
import { type Dropped, MANIFEST, sentenceOf, writtenIn } from './loss.js';
import { lostChecks } from './lost-checks.js';

const SUITE_FILE = /\.(?:json[cl]?|ya?ml|[ct]sv)(?:\.\w+)?$/i;

function reasonFor(path: string, { head }: Impact): string | undefined {
  const line = lineOfFolders(path);
  return head.leftOut.find((each) => each.path !== '.' && line.includes(each.path))?.reason;
}

function brokenManifests({ head, base }: Impact): Dropped[] {
  const keyOf = ({ code, file, message }: Problem): string => `${code} ${file} ${message}`;
  const known = new Set(base.problems.map(keyOf));
  return head.problems
    .filter((problem) => MANIFEST.test(problem.file ?? '') && !known.has(keyOf(problem)))
    .map(({ file = '', line, ...problem }) => ({ file, line, message: `${file}: ${sentenceOf(problem)}`, cases: [] }));
}

/** Plugins that users could install from the base's marketplace, and cannot from the head's. */
function refusedPlugins({ head, base, lineage }: Impact): Dropped[] {
  const file = CLAUDE_MARKETPLACE;
  const pluginIn = (catalog?: Catalog) => (catalog?.manifest === file ? pluginOfCatalog(catalog) : undefined);
  if (!head.catalogs.some(pluginIn) || !base.catalogs.some(pluginIn)) return [];
  const [now, then] = [head, base].map(({ root }) => parseJson(readTextIfAble(root, file) ?? ''));
  const refused = head.catalogs.flatMap((catalog) => {
    const [plugin, before] = [catalog, lineage.catalogs.get(catalog)].map(pluginIn);
    // One that does not parse is reported as broken.
    const remedy = now && plugin && before && !refusalOf(then, before) && refusalOf(now, plugin);
    return remedy ? { name: plugin.name, remedy } : [];
  });
  return [...groupBy(refused, ({ remedy }) => remedy)].map(([remedy, plugins]) => {
    const names = someOf([...new Set(plugins.map(({ name }) => name))]);
    return { file, message: `${file}: Claude Code can no longer install ${names}. ${remedy}`, cases: [] };
  });
}

/** A skill whose `SKILL.md` is still there, under another name or in a place where it is not looked for. */
function droppedSkill(skill: Skill, impact: Impact): Dropped | undefined {
  const { head, base, files } = impact;
  const found = new Set(head.skills.map(({ path }) => skillFileOf(path)));
  const words = wordsOf(readTextIfAble(base.root, skillFileOf(skill.path)) ?? '');
  const isIt = (file: string): boolean => {
    const isInPlace = posix.dirname(file) === skill.path;
    if (found.has(file) || !(isInPlace || /(?:^|\/)skill\.md$/i.test(file))) return false;
    // A copy that only links to a skill which is found installs that skill.
    if (reasonFor(file, impact)?.startsWith('a symlink to')) return false;
    const text = readTextIfAble(head.root, file);
    if (text === undefined) return false;
    return (isInPlace && /^skill\.md$/i.test(posix.basename(file))) || similarity(wordsOf(text), words) >= 0.8;
  };
  const file = [skillFileOf(skill.path), ...files].find(isIt);
  if (!file) return undefined;
  const reason = reasonFor(file, impact) ?? 'left out';
  const listing = reason.startsWith('excluded') ? 'its own path under `exclude`' : 'it under `include` or `exclude`';
  const message =
    posix.basename(file) === 'SKILL.md'
      ? `${file} is no longer taken for a skill: it is ${reason}. Move it back, list ${listing} in skill-evals.yaml, or delete it.`
      : `Agents no longer find the skill ${skill.name}, since its file is now ${file}. Name it SKILL.md, or delete it.`;
  return { file, message, skill, cases: [] };
}

/** Whether a text has most of these cases, or is mostly made of their suite's words and still has one of them. */
function holdsCases(text: string, cases: SuiteCase[], suiteText: string): boolean {
  const isWritten = writtenIn(text);
  const kept = cases.filter((entry) => isWritten(entry.case.prompt)).length;
  if (kept > cases.length / 2) return true;
  const words = wordsOf(text);
  const isMostlyIn = (part: Set<string>, whole: Set<string>): boolean => sharedWords(part, whole) > part.size / 2;
  // A number says nothing of which case it is.
  const isReworded = ({ case: { id, prompt } }: SuiteCase): boolean =>
    /\p{L}/u.test(id) && isWritten(id) && isMostlyIn(wordsOf(prompt), words);
  return (kept > 0 || cases.some(isReworded)) && isMostlyIn(words, wordsOf(suiteText));
}

/** The head's file that holds these cases, and is no suite. */
function placeOf(suite: Suite, cases: SuiteCase[], impact: Impact, skill: Skill | undefined): string | undefined {
  const { head, files } = impact;
  const suites = new Set(head.suites.map(({ path }) => path));
  const moved = suite.skill && skill && posix.join(skill.path, posix.relative(suite.skill.path, suite.path));
  const isThere = (path?: string): boolean =>
    !!path && !suites.has(path) && impact.trees.head.references.filesAt(path).length > 0;
  const inPlace = [suite.path, moved].find(isThere);
  if (inPlace || suites.has(suite.path) || suites.has(moved ?? '')) return inPlace;
  const old = new Set(files.filter((file) => impact.trees.base.references.isListed(file)));
  const suiteText = readTextIfAble(impact.base.root, suite.path) ?? '';
  return files.find((file) => {
    const isLike = SUITE_FILE.test(file) || posix.parse(file).name === posix.parse(suite.path).name;
    const text = isLike && !old.has(file) && !suites.has(file) ? (readTextIfAble(head.root, file) ?? '') : '';
    return text !== '' && holdsCases(text, cases, suiteText);
  });
}

function droppedSuite(suite: Suite, cases: SuiteCase[], impact: Impact, skill: Skill | undefined): Dropped[] {
  const file = placeOf(suite, cases, impact, skill);
  if (!file) return [...droppedFolders(suite, cases, impact), ...droppedFiles(suite, cases, impact)];
  const problem = impact.head.problems.find((each) => each.file === file);
  const reason = reasonFor(file, impact);
  const why =
    suite.skill && !skill
      ? `its skill ${suite.skill.name} is gone. Move it to the skill's new name, link it in skill-evals.yaml, or delete it.`
      : `${reason ? `it is ${reason}` : 'it is not taken for a suite'}. ${problem?.remedy ?? 'Put it back as it was, or delete it.'}`;
  const message = `${file} holds ${counted(cases.length, 'case')} that the base runs, and no longer runs: ${why}`;
  return [{ file, message, skill: suite.skill, cases }];
}

/** Cases that are folders of their own, and whose files are still there or have moved to where they do not load. */
function droppedFolders(suite: Suite, cases: SuiteCase[], { head, trees, files }: Impact): Dropped[] {
  const folderOf = ({ case: { file } }: SuiteCase): string => posix.dirname(file ?? '');
  const own = cases.filter((entry) => folderOf(entry) !== suite.path && isUnder(folderOf(entry), suite.path));
  if (own.length === 0) return [];
  const loaded = new Set(casesOf(head).map(folderOf));
  const names = new Set(
    own.flatMap((entry) => trees.base.references.filesAt(folderOf(entry)).map((file) => posix.basename(file))),
  );
  const strays = files
    .filter((file) => names.has(posix.basename(file)) && !loaded.has(posix.dirname(file)))
    .map((file) => ({
      file,
      text: trees.base.references.isListed(file) ? '' : readTextIfAble(head.root, file)?.trim(),
    }));
  return own.flatMap((entry) => {
    const { id, prompt, file = suite.path } = entry.case;
    const lost = { skill: suite.skill, cases: [entry] };
    const folder = folderOf(entry);
    if (existsSync(join(head.root, folder)) && trees.head.references.filesAt(folder).length > 0) {
      return {
        ...lost,
        file,
        message: `Case ${id} of ${suite.path} no longer loads. Restore its files, or delete them all.`,
      };
    }
    const moved = strays.find(({ text }) => text && prompt.includes(text))?.file;
    if (!moved) return [];
    const message = `Case ${id} of ${suite.path} is now in ${posix.dirname(moved)}, where it is not looked for. Move it back, or delete it.`;
    return { ...lost, file: moved, message };
  });
}

/** Cases that are files which their suite lists, and that are still there, or renamed, and no longer listed. */
function droppedFiles(suite: Suite, cases: SuiteCase[], impact: Impact): Dropped[] {
  const { head, trees, files, touches } = impact;
  const isListed = (file?: string): file is string => file !== undefined && !isUnder(file, suite.path);
  const byFile = [...groupBy(cases, (entry) => entry.case.file)];
  if (!byFile.some(([file]) => isListed(file))) return [];
  const loaded = new Set(casesOf(head).map((entry) => entry.case.file ?? entry.suite.path));
  const added = files.filter((file) => !trees.base.references.isListed(file));
  return byFile.flatMap(([before, own]) => {
    if (!isListed(before)) return [];
    const words = wordsOf(trees.base.references.textOf(before));
    const isIt = (file: string): boolean =>
      !loaded.has(file) && similarity(wordsOf(readTextIfAble(head.root, file) ?? ''), words) >= 0.8;
    // An edit to the file itself, such as `enabled: false`, is meant.
    const file = (touches(before) ? added : [before]).find(isIt);
    if (!file) return [];
    const message = `${file} no longer runs, since ${suite.path} does not list it. List it there, or delete it.`;
    return { file, message, skill: suite.skill, cases: own };
  });
}

/** Suites of near misses alone load without a skill, and would then ask that no skill at all fires. */
function leftBehind({ head, lineage }: Impact, successorOf: (skill: Skill) => Skill | undefined): Dropped[] {
  return head.suites.flatMap(({ path, skill: now, cases: own }) => {
    const before = now ? [] : own.flatMap((each) => lineage.cases.get(each) ?? []);
    const cases = before.filter((entry) => entry.suite.path === path && entry.case.trigger?.expect === 'quiet');
    const skill = cases[0]?.suite.skill;
    if (!skill || successorOf(skill)?.name === skill.name) return [];
    const message = `${path} tests ${skill.name}, which is gone. Move it to the skill's new name, link it in skill-evals.yaml, or delete it.`;
    return { file: path, message, skill, cases };
  });
}

/** Tells a file that is only a way, through a symlink, to a skill or to cases that the head evaluates. */
function linksToEvaluated({ head }: Impact): (file: string) => boolean {
  const evaluated = new Set([
    ...head.skills.map(({ path }) => skillFileOf(path)),
    ...head.suites.flatMap(({ path, cases }) => [path, ...cases.flatMap(({ file }) => file ?? [])]),
  ]);
  return (file) => {
    const real = realPath(head.root, file) ?? file;
    return real !== file && evaluated.has(real);
  };
}

/** Accounts for what the base evaluated. `isExcluded` is by the head's own settings, and counts as deleting. */
export function droppedIn(
  impact: Impact,
  successorOf: (skill: Skill | undefined) => Skill | undefined,
  isExcluded: (path: string) => boolean,
): Dropped[] {
  const { deletedSkills, removedCases } = impact.lineage;
  const bySuite = [...groupBy(removedCases, ({ suite }) => suite)];
  const removed = [
    ...deletedSkills.flatMap((skill) => droppedSkill(skill, impact) ?? []),
    ...bySuite.flatMap(([suite, cases]) => droppedSuite(suite, cases, impact, successorOf(suite.skill))),
  ];
  const isLink = linksToEvaluated(impact);
  const gone = [
    ...leftPlugins(impact),
    ...leftBehind(impact, successorOf),
    ...removed.filter(({ file }) => !isLink(file)),
  ];
  const wasRead = new Set(impact.base.catalogs.map(({ manifest }) => manifest));
  const isOurs = (file: string): boolean =>
    wasRead.has(file) || !(isExcluded(file) || underGlobs(impact.trees.head.settings.exclude)(file));
  return [
    ...brokenManifests(impact).filter(({ file }) => isOurs(file)),
    ...refusedPlugins(impact),
    ...gone.filter(({ file }) => !isExcluded(file)),
    ...lostChecks(impact),
  ];
}
