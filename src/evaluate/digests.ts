import { digestOf } from '../basics/digest.js';
import { tryOr } from '../basics/try-or.js';
import { valuesOf } from '../options/option-list.js';
import type { Settings } from '../options/schema.js';
import type { PlannedCase } from '../plan/plan.js';
import type { ArmInputs, HashedInputs } from '../run/staging/arm-inputs.js';

const LENGTH = 12;
const SYSTEMS: Record<string, string> = { linux: 'Linux', win32: 'Windows', darwin: 'macOS' };

/** Gives a case the digests by which journals know it. One that cannot be staged gets none, and is errored in its turn. */
export function noteDigests(planned: PlannedCase, inputs: ArmInputs): void {
  const { facts, column } = planned;
  const on = (arm: 'head' | 'base'): HashedInputs | undefined => tryOr(() => inputs.of(planned, arm), undefined);
  const whole = ({ digest, gradingDigest }: HashedInputs): string => digestOf(digest, gradingDigest).slice(0, LENGTH);
  const head = facts.fault ? undefined : on('head');
  if (!head) return;
  facts.digest = whole(head);
  facts.caseDigest = head.caseDigest.slice(0, LENGTH);
  const base = facts.comparable && facts.change === 'unchanged' && !facts.former && !column.base && on('base');
  if (base) facts.baseDigest = whole(base);
}

/** Adds the system and the options, once a case has its digests. The agent and the model are in each line already. */
export function noteConditions({ facts, column }: PlannedCase, settings: Settings, env: NodeJS.ProcessEnv): void {
  if (!facts.caseDigest) return;
  const shaping = valuesOf(
    settings,
    ({ arm, cacheKey }) => !arm && ['trials', 'grading', facts.mode].includes(cacheKey),
  );
  facts.system = env.RUNNER_OS || (SYSTEMS[process.platform] ?? process.platform);
  facts.optionsDigest = digestOf(shaping, column.bundledSkills).slice(0, LENGTH);
}
