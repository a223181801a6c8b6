import { createHash } from 'node:crypto';
import { VERSION } from '../basics/version.js';
import type { Settings } from '../options/schema.js';
import type { Trial } from '../record/trial.js';
import type { PlannedCase } from './plan.js';

export function digestOf(...parts: unknown[]): string {
  return createHash('sha256').update(JSON.stringify(parts)).digest('hex');
}

export interface Sight {
  /** The digest of all that the trial can see. */
  digest: string;
  /** The arm, if it is not the head and sees just what the head sees. Else one result would stand in for both. */
  twin: string | undefined;
  /** The host that serves the model. */
  host: string | undefined;
}

/** Everything that decides what the agent does. The arm is left out, so that a base reuses what it ran as a head. */
export function trialKey(
  { facts, column, case: own }: PlannedCase,
  slot: Pick<Trial, 'stage' | 'index'>,
  sight: Sight,
  settings: Settings,
): string {
  const { effort, bundledSkills, companion, maxToolCalls, maxInspectionCalls, cold } = settings;
  const { network, mount, device, passEnv, hostCommands, sandboxImage } = settings;
  // A companion is passed over, unless the case is about it.
  const passedOver = companion.filter((name) => name !== facts.trigger?.skill);
  const setting =
    facts.mode === 'routing'
      ? [passedOver, maxToolCalls, maxInspectionCalls, cold, facts.catalog]
      : [network, mount, device, passEnv, hostCommands, sandboxImage, own.trigger === undefined, own.conversation];
  const agent = [column.agent.name, column.agent.version, column.vendor, column.model, effort, bundledSkills];
  return digestOf(
    VERSION,
    agent,
    setting,
    sight,
    facts.suite,
    facts.id,
    facts.mode,
    own.prompt,
    [own.timeoutSeconds, settings.timeout],
    slot.stage,
    slot.index,
  );
}

/** Everything that decides how what the agent did is graded. */
export function gradingKey({ column, case: own }: PlannedCase, settings: Settings): string {
  const judge = settings.graderCli ?? [column.judge?.vendor, column.judge?.id, settings.judgeUrl];
  return digestOf(own.checks, own.reference, judge, settings.judgeVotes, settings.exact);
}
