import { posix } from 'node:path';
import { groupBy } from '../basics/group-by.js';
import { isUnder, lineOfFolders } from '../basics/paths.js';
import type { Problem } from '../basics/problem.js';
import { MAX_CASES } from '../files/limits.js';
import { locate } from '../files/location.js';
import type { Settings } from '../options/schema.js';
import type { Catalog, Skill } from '../skills/skill.js';
import type { BrokenSuite, Case, Suite } from './case.js';
import type { SuiteContent } from './dialect.js';
import type { CandidateFile } from './discovery/candidates.js';
import { isOurs } from './discovery/is-ours.js';
import { likelySkill } from './discovery/likely-skill.js';
import type { Linker } from './discovery/link.js';
import { NOT_RUN } from './discovery/prose-files.js';
import type { Recognised } from './discovery/recognise.js';
import { ownedPaths } from './owned-paths.js';
import { tooManyCases } from './source.js';
import { copiedPaths } from './suite-case.js';

export interface Loading {
  root: string;
  settings: Settings;
  link: Linker;
  skills: Skill[];
  catalogs: Catalog[];
  skillsFor(suite: string): ReadonlyMap<string, Skill>;
  /** The skills' folders and every folder above them. */
  skillFolders: ReadonlySet<string>;
  /** The symlinks that lead out of the repository. */
  escapes: string[];
}

/** A file that several skills share is one suite for each. */
export type Loaded =
  { suites: Suite[]; problems: Problem[] } | { broken: BrokenSuite } | { passedOver: Problem; reason: string };

type ReadCase = SuiteContent['cases'][number];

const UNLINKED = 'not linked to one skill';

/** Reads one recognised suite, and finds what lies around it: its skill, journal, hooks and fixtures. */
export function loadSuite(candidate: CandidateFile, recognised: Recognised, loading: Loading): Loaded {
  if (recognised.passedOver) return { passedOver: recognised.passedOver, reason: NOT_RUN };
  const linked = linkedSkills(candidate, recognised, loading);
  const loaded = loadFor(linked, candidate, recognised, loading);
  if (linked.length > 0 || !('reason' in loaded) || loaded.reason !== UNLINKED) return loaded;
  const likely = likelySkill({ ...candidate, ...recognised }, loading.skills, loading.catalogs);
  const guessed = likely && loadFor([likely], candidate, recognised, loading);
  // A guess must not make another tool's file a broken suite.
  return guessed && 'suites' in guessed ? guessed : loaded;
}

function loadFor(linked: Skill[], candidate: CandidateFile, recognised: Recognised, loading: Loading): Loaded {
  const { path } = candidate;
  const { dialect, unsupported = false } = recognised;
  const found: Problem[] = [];
  const report = (problem: Problem): void => void found.push(problem);
  const guess = linked.length === 1 ? linked[0] : undefined;
  const content = recognised.read({
    root: loading.root,
    settings: loading.settings,
    skill: guess,
    skills: loading.skills,
    byName: loading.skillsFor(path),
    catalogs: loading.catalogs,
    report,
  });
  const skill = content.target ? undefined : (guess ?? content.subject ?? testedSkill(content, loading));
  if (content.cases.length > MAX_CASES) report(tooManyCases(path, content.cases.length));
  const cases = withDistinctIds(content.cases, { path, dialect }, report);
  for (const problem of escapesIn(cases, path, loading.escapes)) report(problem);
  const usable = cases.filter(({ fault }) => !fault);
  if (
    !skill &&
    !content.target &&
    content.subject !== null &&
    !loading.settings.cli &&
    (usable.length > 0 ? usable : cases).some(needsSkill) &&
    !cases.some((each) => each.skill)
  ) {
    const problem = unlinked(path, linked);
    if (!candidate.named) return { passedOver: problem, reason: UNLINKED };
    report({ ...problem, level: 'error' });
  }
  const isUnread = cases.length === 0 && (unsupported || found.some(({ level }) => level === 'error'));
  if (isUnread && !isOurs(candidate, recognised, linked, loading.settings))
    return { passedOver: found.find(({ code }) => code === 'unsupported-dialect') ?? notOurs(path), reason: UNLINKED };
  const faulty = new Set(cases.flatMap(({ id, fault }) => (fault ? id : [])));
  const breaking = found.find(({ level, caseId }) => level === 'error' && !faulty.has(caseId ?? ''));
  if (breaking && recognised.isLoose && !candidate.named)
    return { passedOver: { ...breaking, level: 'warning' }, reason: NOT_RUN };
  const hooks = candidate.files || content.target ? undefined : findHooks(loading.root, path, report);
  const problems = withoutRepeats(found).map((problem) => ({ ...problem, skill: skill?.path }));
  const isUnknown = unsupported && dialect === 'unknown';
  const owns = isUnknown ? [] : ownedPaths(candidate, { ...content, hooks, skill }, loading);
  if (unsupported || breaking) {
    return { broken: { path, dialect, skill, unsupported, owns, problems } };
  }
  const journal = content.journal ?? posix.join(path, candidate.files ? '../..' : '..', 'runs.jsonl');
  const concurrency = content.concurrency ?? (hooks ? 1 : undefined);
  const suite = { path, dialect, skill, cases, owns, journal, hooks, concurrency, target: content.target };
  return { suites: cases.some((each) => each.skill) ? bySkill(suite) : [suite], problems };
}

/** A repository that keeps one skill for its own agent has other evals too, and their shape alone does not tell. */
function linkedSkills(
  { path, named }: CandidateFile,
  { declaredName, isLoose }: Recognised,
  { link, settings }: Loading,
): Skill[] {
  const linked = link(path, declaredName);
  const isByHand = named || lineOfFolders(path).some((each) => each in settings.link);
  const dashed = (text: string): string => text.replaceAll('_', '-');
  const isGuess = (skill: Skill): boolean =>
    /^\.[^/]/.test(skill.path) && !dashed(path).includes(dashed(skill.name)) && !path.includes('trigger');
  return isLoose && !declaredName && !isByHand ? linked.filter((skill) => !isGuess(skill)) : linked;
}

function bySkill(suite: Suite & { cases: ReadCase[] }): Suite[] {
  const groups = groupBy<ReadCase, Skill | undefined>(suite.cases, (each) => each.skill ?? suite.skill);
  return [...groups].map(([skill, own]) => {
    const cases = own.map(({ skill: _, ...each }) =>
      skill || each.fault || !needsSkill(each)
        ? each
        : { ...each, fault: 'This case names no skill, as the others of its file do.' },
    );
    return { ...suite, skill, cases };
  });
}

/** A Magpie suite that is not named after a skill belongs to the one whose section it tests. */
function testedSkill({ cases }: SuiteContent, { link }: Loading): Skill | undefined {
  const system = cases[0]?.system;
  return system && 'section' in system ? link(system.section.file)[0] : undefined;
}

function needsSkill({ system, trigger, checks, conversation }: Case): boolean {
  if (system) return false;
  const isSelfContained = trigger?.expect === 'none' || (trigger?.expect === 'fire' && trigger.skill !== undefined);
  return !isSelfContained || checks.length > 0 || conversation !== undefined;
}

function notOurs(file: string): Problem {
  return {
    level: 'warning',
    code: 'unlinked-suite',
    message: 'This file holds no cases that can be read, and belongs to no skill, so it is passed over.',
    remedy: `If it is a suite, \`skill-evals validate ${file}\` says what is wrong. If not, exclude it in skill-evals.yaml.`,
    file,
  };
}

function unlinked(file: string, rivals: Skill[]): Problem {
  const paths = rivals.map((skill) => skill.path).join(' or ');
  return {
    level: 'warning',
    code: 'unlinked-suite',
    message: paths ? `This suite could be about ${paths}.` : 'No skill was found for this suite.',
    remedy: 'Move it into its skill, or name the skill under "link" in skill-evals.yaml or with --evals.',
    file,
  };
}

/** Results are kept by id. AMD's own runner refuses a repeated one; other tools run both cases, and so do we. */
function withDistinctIds(
  cases: ReadCase[],
  suite: Pick<Suite, 'path' | 'dialect'>,
  report: (problem: Problem) => void,
): ReadCase[] {
  const taken = new Set(cases.map(({ id }) => id));
  const uses = new Map<string, number>();
  return cases.map((each) => {
    let use = (uses.get(each.id) ?? 0) + 1;
    while (use > 1 && taken.has(`${each.id}#${use}`)) use++;
    uses.set(each.id, use);
    if (use === 1) return each;
    const id = `${each.id}#${use}`;
    const isError = suite.dialect === 'amd';
    report({
      level: isError ? 'error' : 'warning',
      code: 'duplicate-id',
      message: `The id "${each.id}" is a duplicate${isError ? '' : `, so this case is called "${id}"`}.`,
      remedy: 'Give each case an id of its own.',
      file: each.file ?? suite.path,
      line: each.line,
      caseId: each.id,
    });
    return { ...each, id };
  });
}

function escapesIn(cases: Case[], file: string, escapes: string[]): Problem[] {
  return escapes.flatMap((link): Problem[] => {
    const user = cases.find((each) => copiedPaths(each).some((from) => isUnder(link, from)));
    const message = `The fixture ${link} is a symlink that leads outside the repository.`;
    return user
      ? [{ level: 'error', code: 'outside-repository', message, remedy: 'Remove it.', file, line: user.line }]
      : [];
  });
}

function findHooks(root: string, suite: string, report: (problem: Problem) => void): string | undefined {
  for (const name of ['hooks.mjs', 'hooks.py']) {
    const file = posix.join(suite, '..', name);
    const location = locate(root, file, suite);
    if (location === 'file') return file;
    if (location !== 'outside') continue;
    const message = 'These hooks lead outside the repository.';
    report({ level: 'error', code: 'outside-repository', message, remedy: 'Move the file into it.', file });
  }
  return undefined;
}

/** A key that every case has is worth one warning. */
function withoutRepeats(problems: Problem[]): Problem[] {
  const seen = new Set<string>();
  return problems.filter(({ code, message, file, line }) => {
    const key = [file, message, /^(?:unknown-key|unread-check|unread-setup)$/.test(code) ? '' : line].join('\n');
    return !seen.has(key) && seen.add(key);
  });
}
