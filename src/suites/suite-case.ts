import type { Mode } from '../record/case-result.js';
import type { Case, Project, Section, Suite } from './case.js';
import type { Check } from './check.js';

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
  const { trigger, checks, conversation } = entry.case;
  if (mode === 'routing') return trigger !== undefined && canRoute(entry);
  return checks.length > 0 || conversation !== undefined;
}

/** Whether a case that says nothing about triggering has a prompt that should fire its skill. A goal is no prompt. */
export function impliesRouting(entry: SuiteCase): boolean {
  const { trigger, conversation } = entry.case;
  return !trigger && canRoute(entry) && conversation?.kind !== 'simulated' && !!entry.suite.skill?.modelInvocable;
}

export function hasCustomCheck({ checks }: Case): boolean {
  return checks.some((check) => check.kind === 'custom');
}

export function sectionOf({ case: { system } }: Pick<SuiteCase, 'case'>): Section | undefined {
  return system && 'section' in system ? system.section : undefined;
}

/**
 * A case as a routing trial has it. A copy of the whole project would make every change one to routing. Hooks do not
 * run there, so neither does a `setup` that may build on them. What a case requires is then used only by its `setup`.
 */
export function forRouting({ suite, case: each }: SuiteCase): Case {
  const overlays = each.overlays.filter(({ kind }) => kind !== 'project');
  const isMissing = [...overlays, ...each.fixtures].some((seed) => seed.kind === 'copy' && seed.missing);
  const setup = suite.hooks ? undefined : each.setup;
  const fault = isMissing ? each.fault : undefined;
  return { ...each, overlays, setup, requires: setup && each.requires, fault, checks: [] };
}

const REPOSITORY_FILE = /(?:^|\/)\.git(?:\/(?:HEAD|config))?\/?$/;
const REPOSITORY_TEST =
  /rev-parse\s+--(?:git-dir|is-inside-work-tree|show-toplevel)\s*(?:$|[>|&;]|2>)|-[def]\s+"?(?:\.\/)?\.git(?:\/HEAD)?(?![\w/])/;

/** An agent with no tools needs no repository, and a check that there is one could not fail if we had made it. */
export function startsInRepository({ system, checks, setup }: Case): boolean {
  const asksForOne = (check: Check): boolean =>
    (check.kind === 'file' && !check.match && REPOSITORY_FILE.test(check.path)) ||
    (check.kind === 'command' && REPOSITORY_TEST.test(check.run));
  return !system && (setup !== undefined || !checks.some(asksForOne));
}

/** The prompt, followed by where the case's files are. */
export function withFixtures(prompt: string, { fixtures }: Case): string {
  const paths = fixtures.flatMap((seed) => ('to' in seed && seed.to !== '.' ? seed.to : []));
  const files = paths.length > 0 && `These are in your working folder: ${paths.join(', ')}`;
  return [prompt, files].filter(Boolean).join('\n\n');
}

export function copiedPaths({ overlays, fixtures }: Case): string[] {
  return [...overlays, ...fixtures].flatMap((seed) => (seed.kind === 'copy' ? [seed.from] : []));
}
