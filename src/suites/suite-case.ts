import type { Mode } from '../record/case-result.js';
import type { Case, Project, Section, Suite } from './case.js';
import { type Check, singleChecks } from './check.js';
import { withoutAnswers } from './mocks/mocks.js';

/** A case with the suite that holds it. */
export interface SuiteCase {
  suite: Suite;
  case: Case;
}

export function casesOf(project: Project): SuiteCase[] {
  return project.suites.flatMap((suite) => suite.cases.map((each) => ({ suite, case: each })));
}

/** Routing needs an agent with skills installed, which a target and a bare system prompt are not. */
function canRoute({ suite, case: { system } }: SuiteCase): boolean {
  return !suite.target && !system;
}

export function runsIn(entry: SuiteCase, mode: Mode): boolean {
  const { trigger, checks, conversation, fault } = entry.case;
  if (mode === 'routing') return trigger !== undefined && canRoute(entry);
  // What a case with a fault expects may be in the part that was not read.
  return checks.length > 0 || conversation !== undefined || (fault !== undefined && !trigger);
}

/** Whether a behavior trial leaves it to the agent to find the skill. A check that it fired could not fail otherwise. */
export function leavesSkillUnnamed({ verbatim, checks }: Case): boolean {
  return verbatim ?? singleChecks(checks).some(({ kind }) => kind === 'fired');
}

/** Where the skill is not named, the prompt may be one that another skill, or none, should take. */
function isMeantForSkill({ suite, case: each }: SuiteCase): boolean {
  const fired = singleChecks(each.checks).flatMap((check) =>
    check.kind === 'fired' && !check.negate ? check.name : [],
  );
  return !leavesSkillUnnamed(each) || (fired.length === 1 && fired[0] === suite.skill?.name);
}

const NEAR_MISS = /(?:^|[^a-z])(?:anti|no|non|not|negative)[-_ ]?trigger/i;

/** Such as `should-not-trigger-001`, tagged `anti-trigger`, with no check of triggering. */
function isLabelledNearMiss({ id, tags }: Case): boolean {
  return [id, ...tags].some((label) => NEAR_MISS.test(label));
}

/** Whether a case that says nothing about triggering has a prompt that should fire its skill. A goal is no prompt. */
export function impliesRouting(entry: SuiteCase): boolean {
  const { trigger, conversation } = entry.case;
  if (trigger || !canRoute(entry) || conversation?.kind === 'simulated' || isLabelledNearMiss(entry.case)) return false;
  return !!entry.suite.skill?.modelInvocable && isMeantForSkill(entry);
}

export function hasCustomCheck({ checks }: Case): boolean {
  return singleChecks(checks).some((check) => check.kind === 'custom');
}

export function sectionOf({ case: { system } }: Pick<SuiteCase, 'case'>): Section | undefined {
  return system && 'section' in system ? system.section : undefined;
}

/**
 * A case as a routing trial has it. A copy of the whole project would make every change one to routing. Hooks do not
 * run there, so neither does a `setup` or a real server that may build on them, nor a `setup` that had the copy.
 * Programs and variables are then used
 * only by those two. Tools are listed and never called, so their answers play no part. `pluginsRun` says that
 * a plugin's hooks or servers do run, and may call a mocked program.
 */
export function forRouting({ suite, case: each }: SuiteCase, pluginsRun = false): Case {
  const overlays = each.overlays.filter(({ kind }) => kind !== 'project');
  const isMissing = [...overlays, ...each.fixtures].some((seed) => seed.kind === 'copy' && seed.missing);
  const setup =
    suite.hooks || each.setupIsForBehavior || overlays.length < each.overlays.length ? undefined : each.setup;
  const fault = isMissing || !runsIn({ suite, case: each }, 'behavior') ? each.fault : undefined;
  const { servers, serverFiles }: Partial<Case> = suite.hooks ? {} : each;
  const startsProcesses = Boolean(setup ?? servers);
  const commands = ((startsProcesses || pluginsRun) && each.mocks?.commands) || {};
  const mcp = withoutAnswers(each.mocks?.mcp ?? {});
  const mocks = Object.keys({ ...commands, ...mcp }).length > 0 ? { commands, mcp } : undefined;
  const listed = each.requires?.servers?.filter((name) => !suite.hooks || !each.servers?.[name]) ?? [];
  const used = startsProcesses ? each.requires : undefined;
  const requires = used ?? (listed.length > 0 ? { programs: [], variables: [], servers: listed } : undefined);
  const [scripts, env] = [setup && each.scripts, startsProcesses ? each.env : undefined];
  return { ...each, overlays, setup, scripts, env, servers, serverFiles, mocks, requires, fault, checks: [] };
}

const REPOSITORY_FILE = /(?:^|\/)\.git(?:\/(?:HEAD|config))?\/?$/;
const REPOSITORY_TEST =
  /rev-parse\s+--(?:git-dir|is-inside-work-tree|show-toplevel)\s*(?:$|[>|&;]|2>)|-[def]\s+"?(?:\.\/)?\.git(?:\/HEAD)?(?![\w/])/;

/** An agent with no tools needs no repository, and a check that there is one could not fail if we had made it. */
export function startsInRepository({ system, checks, setup }: Case): boolean {
  const asksForOne = (check: Check): boolean =>
    (check.kind === 'file' && !check.match && REPOSITORY_FILE.test(check.path)) ||
    (check.kind === 'command' && REPOSITORY_TEST.test(check.run));
  return !system && (setup !== undefined || !singleChecks(checks).some(asksForOne));
}

/** The prompt, followed by where the case's files are. */
export function withFixtures(prompt: string, { fixtures }: Case): string {
  const paths = fixtures.flatMap((seed) => ('to' in seed && seed.to !== '.' ? seed.to : []));
  const files = paths.length > 0 && `These are in your working folder: ${paths.join(', ')}`;
  return [prompt, files].filter(Boolean).join('\n\n');
}

/** The repository's files and folders that a case takes in: for its workspace, servers, mocks and checks. */
export function copiedPaths(each: Case): string[] {
  const { overlays, fixtures, serverFiles = [], scripts = [], mockFiles = [], sources = [] } = each;
  const seeds = [...overlays, ...fixtures, ...serverFiles, ...scripts];
  return [...seeds.flatMap((seed) => (seed.kind === 'copy' ? [seed.from] : [])), ...mockFiles, ...sources];
}
