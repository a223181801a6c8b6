import { posix } from 'node:path';
import { isUnder, lineOfFolders } from '../basics/paths.js';
import type { Problem } from '../basics/problem.js';
import { MAX_CASES } from '../files/limits.js';
import { leaves, locate } from '../files/location.js';
import type { Settings } from '../options/schema.js';
import type { Skill } from '../skills/skill.js';
import type { BrokenSuite, Case, Suite } from './case.js';
import type { SuiteContent } from './dialect.js';
import type { CandidateFile } from './discovery/candidates.js';
import type { Linker } from './discovery/link.js';
import type { Recognised } from './discovery/recognise.js';
import { tooManyCases } from './source.js';
import { copiedPaths, hasCustomCheck } from './suite-case.js';

export interface Loading {
  root: string;
  settings: Settings;
  link: Linker;
  /** The skills' folders and every folder above them. */
  skillFolders: ReadonlySet<string>;
  /** The symlinks that lead out of the repository. */
  escapes: string[];
}

export type Loaded = { suite: Suite; warnings: Problem[] } | { broken: BrokenSuite } | { unlinked: Problem };

const EVAL_FOLDER = /(?:^|[/_-])(?:evals?|evaluations)(?:\/|$)/;

/** Reads one recognised suite, and finds what lies around it: its skill, journal, hooks and fixtures. */
export function loadSuite(candidate: CandidateFile, recognised: Recognised, loading: Loading): Loaded {
  const { path } = candidate;
  const { dialect, unsupported = false } = recognised;
  const linked = loading.link(path, recognised.declaredName);
  const found: Problem[] = [];
  const report = (problem: Problem): void => void found.push(problem);
  const guess = linked.length === 1 ? linked[0] : undefined;
  const content = recognised.read({ root: loading.root, settings: loading.settings, skill: guess, report });
  const skill = content.target ? undefined : (guess ?? testedSkill(content, loading));
  if (content.cases.length > MAX_CASES) report(tooManyCases(path, content.cases.length));
  const cases = withDistinctIds(content.cases, { path, dialect }, report);
  for (const problem of escapesIn(cases, path, loading.escapes)) report(problem);
  if (!skill && !content.target && !loading.settings.cli && cases.some(needsSkill)) {
    const problem = unlinked(path, linked);
    if (!candidate.named) return { unlinked: problem };
    report({ ...problem, level: 'error' });
  }
  const hooks = candidate.files || content.target ? undefined : findHooks(loading.root, path, report);
  const problems = withoutRepeats(found).map((problem) => ({ ...problem, skill: skill?.path }));
  const owns = ownedPaths(candidate, content, hooks, loading);
  if (unsupported || problems.some(({ level }) => level === 'error')) {
    return { broken: { path, dialect, skill, unsupported, owns, problems } };
  }
  const journal = posix.join(path, candidate.files ? '../..' : '..', 'runs.jsonl');
  const concurrency = content.concurrency ?? (hooks ? 1 : undefined);
  const suite = { path, dialect, skill, cases, owns, journal, hooks, concurrency, target: content.target };
  return { suite, warnings: problems };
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
  cases: Case[],
  suite: Pick<Suite, 'path' | 'dialect'>,
  report: (problem: Problem) => void,
): Case[] {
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

function ownedPaths(
  { path, files }: CandidateFile,
  content: SuiteContent,
  hooks: string | undefined,
  loading: Loading,
): string[] {
  const folder = posix.dirname(path);
  const inSkill = lineOfFolders(folder).find((each) => loading.skillFolders.has(each)) ?? '.';
  const below = inSkill === '.' ? folder : folder.slice(inSkill.length + 1);
  const isOwnFolder = !files && !leaves(path) && !loading.skillFolders.has(folder) && EVAL_FOLDER.test(below);
  // A fixture from elsewhere, such as the skill's own assets, is not owned: hiding it would change what is tested.
  const fixtures = content.cases
    .flatMap(copiedPaths)
    .filter(
      (from) =>
        !loading.skillFolders.has(from) &&
        /(?:^|\/)(?:evals?|fixtures)\//.test(`${from.slice(inSkill === '.' ? 0 : inSkill.length)}/`),
    );
  const checks = content.cases.some(hasCustomCheck) ? loading.settings.checks : undefined;
  const code = [hooks, checks].filter((file) => file !== undefined);
  const all = [path, ...(isOwnFolder ? [folder] : []), ...code, ...fixtures, ...(content.owns ?? [])];
  return [...new Set(all)];
}

/** A key that every case has is worth one warning. */
function withoutRepeats(problems: Problem[]): Problem[] {
  const seen = new Set<string>();
  return problems.filter(({ code, message, file, line }) => {
    const key = [file, message, code === 'unknown-key' ? '' : line].join('\n');
    return !seen.has(key) && seen.add(key);
  });
}
