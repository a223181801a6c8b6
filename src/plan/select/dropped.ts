import { existsSync } from 'node:fs';
import { join, posix } from 'node:path';
import { groupBy } from '../../basics/group-by.js';
import { isUnder, lineOfFolders } from '../../basics/paths.js';
import { counted, someOf } from '../../basics/phrases.js';
import type { Problem } from '../../basics/problem.js';
import { pathOnBase } from '../../changes/lineage.js';
import { underGlobs } from '../../files/globs.js';
import { readTextIfAble } from '../../files/read-text.js';
import { skillFileOf } from '../../skills/read-skill.js';
import type { Skill } from '../../skills/skill.js';
import { similarity, wordsOf } from '../../skills/wording.js';
import type { Case, Suite } from '../../suites/case.js';
import { casesOf, type SuiteCase } from '../../suites/suite-case.js';
import type { Impact } from './impact.js';

/** Something that the base evaluated, that is still in the tree, and that the head would not evaluate. */
export interface Dropped {
  /** Where it is on the head. */
  file: string;
  line?: number;
  /** Why, and what to do in the same change. */
  message: string;
  /** Its skill on the base. */
  skill?: Skill;
  /** The base's cases that it takes with it. */
  cases: SuiteCase[];
}

const MANIFEST = /(?:^|\/)(?:marketplace|plugin)\.json$/;
const SUITE_FILE = /\.(?:jsonc?|ya?ml|[ct]sv)(?:\.\w+)?$/i;

const sentenceOf = ({ message, remedy }: Problem): string => [message, remedy].filter(Boolean).join(' ');

/** The start of a prompt, as far as no format would escape it. */
const plainStartOf = (prompt: string): string => prompt.split(/[\n"'\\]/)[0] ?? '';

const keysOnlyIn = ({ raw = {} }: Case, other: Case): string[] =>
  Object.keys(raw).filter((key) => !(key in (other.raw ?? {})));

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
  const message =
    posix.basename(file) === 'SKILL.md'
      ? `${file} is no longer taken for a skill: it is ${reasonFor(file, impact) ?? 'left out'}. Move it back, list it under \`include\` or \`exclude\` in skill-evals.yaml, or delete it.`
      : `Agents no longer find the skill ${skill.name}, since its file is now ${file}. Name it SKILL.md, or delete it.`;
  return { file, message, skill, cases: [] };
}

/** The head's file that holds most of these cases' prompts, and is no suite. */
function placeOf(suite: Suite, cases: SuiteCase[], impact: Impact, skill: Skill | undefined): string | undefined {
  const { head, files } = impact;
  const suites = new Set(head.suites.map(({ path }) => path));
  const moved = suite.skill && skill && posix.join(skill.path, posix.relative(suite.skill.path, suite.path));
  const isThere = (path?: string): boolean =>
    !!path && !suites.has(path) && impact.trees.head.references.filesAt(path).length > 0;
  const inPlace = [suite.path, moved].find(isThere);
  if (inPlace || suites.has(suite.path) || suites.has(moved ?? '')) return inPlace;
  const old = new Set(files.filter((file) => impact.trees.base.references.isListed(file)));
  const prompts = cases.map((entry) => plainStartOf(entry.case.prompt));
  return files.find((file) => {
    const isLike = SUITE_FILE.test(file) || posix.parse(file).name === posix.parse(suite.path).name;
    const text = isLike && !old.has(file) && !suites.has(file) ? (readTextIfAble(head.root, file) ?? '') : '';
    return text !== '' && prompts.filter((prompt) => prompt && text.includes(prompt)).length > prompts.length / 2;
  });
}

function droppedSuite(suite: Suite, cases: SuiteCase[], impact: Impact, skill: Skill | undefined): Dropped[] {
  const file = placeOf(suite, cases, impact, skill);
  if (!file) {
    // A case of a suite that is a folder has files of its own.
    const left = cases.filter(({ case: { file: own } }) => own && own !== suite.path && hasRemains(own, suite, impact));
    return left.map((entry) => ({
      file: entry.case.file ?? suite.path,
      message: `Case ${entry.case.id} of ${suite.path} no longer loads. Restore its files, or delete them all.`,
      skill: suite.skill,
      cases: [entry],
    }));
  }
  const problem = impact.head.problems.find((each) => each.file === file);
  const reason = reasonFor(file, impact);
  const why =
    suite.skill && !skill
      ? `its skill ${suite.skill.name} is gone. Move it to the skill's new name, link it in skill-evals.yaml, or delete it.`
      : `${reason ? `it is ${reason}` : 'it is not taken for a suite'}. ${problem?.remedy ?? 'Put it back as it was, or delete it.'}`;
  const message = `${file} holds ${counted(cases.length, 'case')} that the base runs, and no longer runs: ${why}`;
  return [{ file, message, skill: suite.skill, cases }];
}

function hasRemains(file: string, suite: Suite, { head, trees }: Impact): boolean {
  const folder = posix.dirname(file);
  if (!isUnder(folder, suite.path) || folder === suite.path) return false;
  return existsSync(join(head.root, folder)) && trees.head.references.filesAt(folder).length > 0;
}

/** What a case asks of a trial, as a number that falls when a check or its trigger is lost. */
function demandsOf({ checks, trigger, conversation }: Case): number {
  const turns = conversation?.kind === 'scripted' ? conversation.turns.flatMap(({ expect }) => expect).length : 0;
  return checks.filter(({ kind }) => kind !== 'manual').length + turns + Number(!!trigger) + Number(!!conversation);
}

/** Cases that lose checks, or go, for a reason that their suite warns of: what was lost is still written, and is not read. */
function unreadKeys(impact: Impact): Dropped[] {
  const { head, base, lineage } = impact;
  const [warnings, before] = [head, base].map(({ problems }) => groupBy(problems, ({ file }) => file));
  const removed = groupBy(lineage.removedCases, ({ suite }) => suite.path);
  return head.suites.flatMap((suite): Dropped[] => {
    const all = impact.touches(suite.path) ? (warnings?.get(suite.path) ?? []) : [];
    if (all.length === 0) return [];
    const path = pathOnBase(suite.path, suite.skill, lineage.skills);
    const known = new Set(before?.get(path)?.map(({ message }) => message));
    const fresh = all.filter(({ code, message }) => code !== 'duplicate-id' && !known.has(message));
    const text = readTextIfAble(head.root, suite.path) ?? '';
    const isStillWritten = ({ case: { prompt } }: SuiteCase): boolean =>
      text.includes(plainStartOf(prompt)) && !suite.cases.some((each) => each.prompt.includes(plainStartOf(prompt)));
    const losses = (removed.get(path) ?? []).filter(isStillWritten).map((lost) => ({ lost, cause: fresh[0] }));
    for (const each of suite.cases) {
      const lost = lineage.cases.get(each);
      if (!lost || demandsOf(each) >= demandsOf(lost.case)) continue;
      // A key is warned about once in a file, so the base may have the same warning for another case.
      const added = keysOnlyIn(lost.case, each).length > 0 ? keysOnlyIn(each, lost.case) : [];
      const ofKey = all.find(({ message }) => added.some((key) => message.includes(`"${key}"`)));
      losses.push({
        lost,
        cause: ofKey ?? fresh.find(({ code, remedy }) => code !== 'unknown-key' || remedy?.startsWith('Did you')),
      });
    }
    const cases = losses.flatMap(({ lost, cause }) => (cause ? lost : []));
    const cause = losses.find((loss) => loss.cause)?.cause;
    if (!cause) return [];
    const ids = someOf(cases.map((entry) => entry.case.id));
    const message = `Part of ${suite.path} is no longer read, so less is checked than on the base (${ids}). ${sentenceOf(cause)}`;
    return [{ file: suite.path, line: cause.line, message, skill: cases[0]?.suite.skill, cases }];
  });
}

/** Skills that no catalog has any more although no manifest was edited, as when they leave their plugin's folder. */
function unlistedSkills({ head, base, lineage, files }: Impact): Dropped[] {
  if (files.some((file) => MANIFEST.test(file))) return [];
  const [now, before] = [head, base].map(({ catalogs }) => new Set(catalogs.flatMap(({ skills }) => skills)));
  const tested = new Set(base.suites.map(({ skill }) => skill));
  return head.skills.flatMap((each) => {
    const skill = lineage.skills.get(each.path);
    if (!skill || now?.has(each) || !before?.has(skill) || !tested.has(skill)) return [];
    const message = `${each.path} is no longer in a plugin, so users lose the skill and its routing cases do not run. Move it back, list it in the manifest, or add it to \`exclude\` in skill-evals.yaml.`;
    return { file: skillFileOf(each.path), message, skill, cases: [] };
  });
}

/** Cases that expect a skill by a name that the change has taken from it. */
function staleNames({ head, lineage }: Impact): Dropped[] {
  const names = new Set(head.skills.map(({ name }) => name));
  const renamed = new Map(head.skills.map((skill) => [lineage.skills.get(skill.path)?.name, skill.name]));
  return casesOf(head).flatMap(({ suite, case: each }) => {
    const name = each.trigger?.expect === 'fire' ? each.trigger.skill : undefined;
    const before = lineage.cases.get(each);
    if (!name || !before || names.has(name) || !renamed.has(name)) return [];
    const message = `Case ${each.id} of ${suite.path} expects the skill ${name}, which is now ${renamed.get(name)}. Give it the new name.`;
    return { file: each.file ?? suite.path, line: each.line, message, skill: suite.skill, cases: [before] };
  });
}

/** Accounts for what the base evaluated. `isExcluded` is by the head's own settings, and counts as deleting. */
export function droppedIn(
  impact: Impact,
  successorOf: (skill: Skill | undefined) => Skill | undefined,
  isExcluded: (path: string) => boolean,
): Dropped[] {
  const { deletedSkills, removedCases } = impact.lineage;
  const bySuite = [...groupBy(removedCases, ({ suite }) => suite)];
  const gone = [
    ...unlistedSkills(impact),
    ...deletedSkills.flatMap((skill) => droppedSkill(skill, impact) ?? []),
    ...bySuite.flatMap(([suite, cases]) => droppedSuite(suite, cases, impact, successorOf(suite.skill))),
  ];
  const wasRead = new Set(impact.base.catalogs.map(({ manifest }) => manifest));
  const isOurs = (file: string): boolean =>
    wasRead.has(file) || !(isExcluded(file) || underGlobs(impact.trees.head.settings.exclude)(file));
  return [
    ...brokenManifests(impact).filter(({ file }) => isOurs(file)),
    ...gone.filter(({ file }) => !isExcluded(file)),
    ...unreadKeys(impact),
    ...staleNames(impact),
  ];
}
