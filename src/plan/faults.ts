import { posix } from 'node:path';
import { formatProblem, type Problem, SetupError } from '../basics/problem.js';
import type { Settings } from '../options/schema.js';
import type { CaseFacts } from '../record/case-result.js';
import type { BrokenSuite, Project, Suite } from '../suites/case.js';
import { unloadedScenario } from '../suites/dialects/pipecat-scenario.js';
import type { Contents } from './inputs/contents.js';
import type { Dropped } from './select/loss.js';
import type { SelectedCase, Selection } from './selection.js';

function asWarning(problem: Problem): Problem {
  return { ...problem, level: 'warning' };
}

/**
 * The problems that a run reports. Throws `SetupError` if any error lies in what the run was asked to evaluate.
 * A fault in what a change did not touch is only a warning.
 */
export function runProblems(project: Project, lint: Problem[], selection: Selection, settings: Settings): Problem[] {
  const { touchedSuites, skills, cases } = selection;
  const compares = settings.base !== undefined;
  const concerned = new Set(skills.filter((skill) => skill.changed || !compares).map((skill) => skill.path));
  const running = new Set(cases.map(({ suite }) => suite.path));
  const isOurs = ({ skill, file }: Problem): boolean =>
    (!file && !skill) || touchedSuites.has(file ?? '') || concerned.has(skill ?? '');
  const isShown = (problem: Problem): boolean =>
    isOurs(problem) || problem.level === 'error' || running.has(problem.file ?? '') || problem.skill === undefined;

  // Another tool's files stop a run only if they are asked for, or are all that there is to run.
  const wanted = settings.paths.length > 0 || (!compares && cases.length === 0);
  const stops = ({ path, unsupported }: BrokenSuite): boolean => touchedSuites.has(path) && (wanted || !unsupported);
  const ofBroken = project.broken.flatMap((suite) => (stops(suite) ? suite.problems : suite.problems.map(asWarning)));
  const known = new Set(project.broken.flatMap((suite) => suite.problems.map(formatProblem)));
  const others = lint.filter((problem) => !known.has(formatProblem(problem)) && isShown(problem));
  // An error of one case makes that case errored, and the others run.
  const blocks = (problem: Problem): boolean => isOurs(problem) && problem.caseId === undefined;
  const problems = [...ofBroken, ...others.map((problem) => (blocks(problem) ? problem : asWarning(problem)))];
  const stopping = project.broken.filter(stops).flatMap((suite) => suite.problems);
  const errors = new Set([...stopping, ...problems.filter(({ level }) => level === 'error')]);
  if (errors.size > 0) throw new SetupError([...errors]);
  return problems;
}

/** A case that stands for a file whose cases cannot be run, and that errors with the reason. */
function faultyCase(
  head: Contents,
  { path, line, dialect, skill }: Pick<Suite, 'path' | 'dialect' | 'skill'> & { line?: number },
  fault: CaseFacts['fault'],
): SelectedCase {
  const own = { id: 'every-case', prompt: '', checks: [], overlays: [], fixtures: [], tags: [] };
  const place = { skill: skill?.name ?? null, skillPath: skill?.path ?? null, suite: path, file: path, line };
  const standing = { implied: false, change: 'unchanged' as const, comparable: false, plannedTrials: 1 };
  const facts = { ...place, id: own.id, prompt: own.prompt, ...standing, mode: 'behavior' as const, fault };
  return { facts, case: own, trees: { head }, suite: { path, dialect, skill, cases: [], owns: [], journal: '' } };
}

export function droppedCase({ file, line, skill, message }: Dropped, head: Contents): SelectedCase {
  return faultyCase(head, { path: file, line, dialect: 'unknown', skill }, { message, onBase: false, dropped: true });
}

/** An errored case for each broken suite of a changed skill that has no other, so the change cannot pass untested. */
export function unreadableCases(head: Contents, selection: Selection): SelectedCase[] {
  const changed = new Set(selection.skills.filter((skill) => skill.changed).map((skill) => skill.path));
  for (const { skill, cases } of head.project.suites) if (skill && cases.length > 0) changed.delete(skill.path);
  return head.project.broken.flatMap((suite) => {
    if (!suite.skill || !changed.has(suite.skill.path)) return [];
    const message = `The suite does not load. ${suite.problems[0] ? formatProblem(suite.problems[0]) : ''}`.trim();
    return faultyCase(head, suite, { message, onBase: false });
  });
}

/** Among several scenario files for a running bot, one that does not load is an errored case, and the rest go on. */
export function withUnloadedScenarios(project: Project, { botUrl }: Settings): Project {
  if (!botUrl || !project.suites.some(({ target }) => target?.kind === 'bot')) return project;
  const isScenario = ({ path, skill, unsupported }: BrokenSuite): boolean =>
    !skill && !unsupported && /\.ya?ml$/i.test(path);
  const unloaded = project.broken.filter(isScenario).map(({ path, dialect, problems }): Suite => {
    const cases = [unloadedScenario(path, problems.map(formatProblem).join(' '))];
    return {
      path,
      dialect,
      cases,
      owns: [path],
      journal: posix.join(posix.dirname(path), 'runs.jsonl'),
      target: { kind: 'bot' },
    };
  });
  return {
    ...project,
    suites: [...project.suites, ...unloaded],
    broken: project.broken.filter((suite) => !isScenario(suite)),
  };
}
