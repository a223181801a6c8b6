import { readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { isUnder } from '../../basics/paths.js';
import { isJournal } from '../../journal/locations.js';
import type { Mode } from '../../record/case-result.js';
import type { Project, Seed } from '../../suites/case.js';
import { hasCustomCheck, inputsOf, runsIn, type SuiteCase } from '../../suites/suite-case.js';
import { casePolicyOf } from './base-settings.js';
import type { Impact } from './impact.js';

/** How a case differs from what it was on the base. */
export type Edits = Record<Mode | 'policy', boolean>;

function routingOf({ suite, case: { prompt, trigger } }: SuiteCase): unknown {
  const named = trigger?.expect === 'fire' ? trigger.skill : undefined;
  return [prompt, trigger?.expect, named === suite.skill?.name ? undefined : named];
}

/** What a behavior trial asks and expects, without the paths that change when a skill moves. */
function behaviorOf({ suite, case: each }: SuiteCase): unknown {
  const { prompt, checks, reference, system, conversation, timeoutSeconds } = each;
  const placed = (seed: Seed): unknown => (seed.kind === 'copy' ? seed.to : seed);
  const talk =
    conversation?.kind === 'scripted'
      ? { ...conversation, turns: conversation.turns.map((turn) => ({ ...turn, image: 0, audio: 0 })) }
      : conversation;
  const seeds = [each.overlays.map(placed), each.fixtures.map(placed)];
  const instructions = system && 'section' in system ? system.suffix : system;
  // Hooks are handed the case as it is written, and may act on any key of it.
  const forHooks = suite.hooks && { ...each.raw, id: 0, note: 0, severity: 0, purpose: 0, trials: 0 };
  return [prompt, checks, reference, seeds, instructions, talk, timeoutSeconds, suite.target, forHooks];
}

function contentOf(project: Project, path: string): [string, Buffer][] {
  return project.files
    .filter((file) => isUnder(file, path) && !isJournal(file))
    .sort()
    .map((file) => [posix.relative(path, file), readFileSync(join(project.root, file))]);
}

function inputsDiffer(now: SuiteCase, before: SuiteCase, { head, base, touches }: Impact): boolean {
  const [paths, old] = [inputsOf(now), inputsOf(before)];
  if (paths.length !== old.length) return true;
  return paths.some((path, index) => {
    const was = old[index] ?? path;
    return was === path ? touches(path) : !isDeepStrictEqual(contentOf(head, path), contentOf(base, was));
  });
}

/** Undefined for a case that the base lacks. */
export function editsOf(entry: SuiteCase, impact: Impact): Edits | undefined {
  const before = impact.lineage.cases.get(entry.case);
  if (!before) return undefined;
  const moved = before.suite.path !== entry.suite.path;
  const behavior =
    !isDeepStrictEqual(behaviorOf(entry), behaviorOf(before)) ||
    inputsDiffer(entry, before, impact) ||
    (impact.checksChanged && hasCustomCheck(entry.case)) ||
    (!moved && impact.hookSupport.has(entry.suite));
  return {
    routing: !isDeepStrictEqual(routingOf(entry), routingOf(before)),
    behavior: behavior && (runsIn(entry, 'behavior') || runsIn(before, 'behavior')),
    policy: !isDeepStrictEqual(casePolicyOf(entry.case), casePolicyOf(before.case)),
  };
}
