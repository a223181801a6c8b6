import { digestOf } from '../basics/digest.js';
import { VERSION } from '../basics/version.js';
import type { Settings } from '../options/schema.js';
import type { TrialPosition } from '../record/trial.js';
import type { Credentials } from '../secrets/credentials.js';
import { OFFLINE, type PlannedCase, type PlannedColumn } from './plan.js';

/** False where what the trial runs on could change without our seeing it. */
export function isCacheable({ column, facts }: PlannedCase, settings: Settings): boolean {
  return Boolean(settings.cache && column.agent.version && column.model !== OFFLINE && !facts.fault);
}

/** A result from one server, such as a scripted one on loopback, must not pass for another's. */
function hostOf({ selfHosted, vendor }: PlannedColumn, credentials: Credentials): string | undefined {
  if (selfHosted) return `${new URL(selfHosted.server.baseUrl).hostname} ${selfHosted.model.weights}`;
  const credential = vendor && credentials[vendor];
  const url = credential?.via === 'gateway' ? credential.baseUrl : credential?.env.ANTHROPIC_BASE_URL;
  if (url && URL.canParse(url)) return new URL(url).hostname;
  return credential?.via === 'direct' ? credential.service : undefined;
}

/** Everything that decides what the agent does. `digests` are of the trial's inputs, the head's, and its skill edits. */
export function trialKey(
  { facts, column, case: own }: PlannedCase,
  position: TrialPosition,
  digests: { own: string; head: string; edits?: string },
  settings: Settings,
  credentials: Credentials,
): string {
  // The arm is left out, so that a base reuses what it ran as a head. But where it has the very inputs of this run's
  // head it is named, or one result would stand in for both arms.
  const arm = position.arm !== 'head' && digests.own === digests.head ? position.arm : undefined;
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
    [digests.own, digests.edits, arm, hostOf(column, credentials)],
    facts.suite,
    facts.id,
    facts.mode,
    own.prompt,
    [own.timeoutSeconds, settings.timeout],
    position.stage,
    position.index,
  );
}

/** Everything that decides how what the agent did is graded. */
export function gradingKey({ column, case: own }: PlannedCase, settings: Settings): string {
  const judge = settings.graderCli ?? [column.judge?.vendor, column.judge?.id, settings.judgeUrl];
  return digestOf(own.checks, own.reference, judge, settings.judgeVotes, settings.exact);
}
