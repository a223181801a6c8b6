import type { CaseFacts, TriedCase } from '../record/case-result.js';
import type { Policy } from '../record/run-record.js';
import type { Arm, ErrorKind, Stage, Trial } from '../record/trial.js';
import { isCompared, nextRound, testsOf } from '../verdict/follow-up.js';
import { finalTrials, timedOut } from '../verdict/tally.js';

/** Runs one trial when there is room. It rejects only with an error that must end the run. */
export type RunTrial = (caseIndex: number, arm: Arm, stage: Stage, index: number) => Promise<Trial>;

type Slot = Pick<Trial, 'arm' | 'stage' | 'index'>;

/** How often a trial is tried in all, by the error that it last met. A time-out is the dearest to repeat. */
const ATTEMPTS: Record<ErrorKind, number> = {
  crash: 3,
  model: 3,
  // The judge has been asked again already where that could help, and the agent is not at fault.
  judge: 1,
  hook: 3,
  timeout: 2,
  fixture: 1,
  budget: 1,
  stopped: 1,
};

/**
 * Runs every case's trials, all cases at once. Which trials a case gets depends only on its own facts, its own trials
 * and the policy, so shards and cached trials give the result of one fresh run.
 */
export async function schedule(
  cases: CaseFacts[],
  policy: Policy,
  runTrial: RunTrial,
  signal?: AbortSignal,
): Promise<TriedCase[]> {
  let ended = false;
  const run = async (caseIndex: number, { arm, stage, index }: Slot): Promise<Trial | undefined> => {
    if (ended || signal?.aborted) return undefined;
    try {
      const trial = await runTrial(caseIndex, arm, stage, index);
      if (trial.error?.kind === 'stopped') ended = true;
      return trial;
    } catch (error) {
      ended = true;
      throw error;
    }
  };
  return Promise.all(cases.map((facts, caseIndex) => tryCase(facts, policy, (slot) => run(caseIndex, slot))));
}

/** Gives nothing once the run has ended. */
type RunSlot = (slot: Slot) => Promise<Trial | undefined>;

async function tryCase(facts: CaseFacts, policy: Policy, run: RunSlot): Promise<TriedCase> {
  const tried: TriedCase = { ...facts, trials: [] };
  let slots = plannedSlots(facts, policy);
  while (slots.length > 0) {
    // Added in the order of asking and not of finishing, so that the record does not depend on timing.
    const trials = (await Promise.all(slots.map((slot) => attempt(tried, policy, slot, run)))).flat();
    tried.trials.push(...trials);
    slots = trials.length > 0 ? nextSlots(tried, policy) : [];
  }
  return tried;
}

/** The trials that a case gets whatever their results. */
export function plannedSlots(facts: CaseFacts, policy: Pick<Policy, 'baseline'>): Slot[] {
  if (facts.fault) return [{ arm: 'head', stage: 'planned', index: 0 }];
  const arms: Arm[] =
    policy.baseline && facts.mode === 'behavior' && facts.skill !== null ? ['head', 'without'] : ['head'];
  return arms.flatMap((arm) =>
    Array.from({ length: facts.plannedTrials }, (_, index): Slot => ({ arm, stage: 'planned', index })),
  );
}

function nextSlots(tried: TriedCase, policy: Policy): Slot[] {
  const round = nextRound(tried, policy);
  if (round.length > 0) return round.map((slot) => ({ ...slot, stage: 'follow-up' }));
  // Only when the base has been found to do no better is a planned time-out an ordinary error, to be retried.
  if (testsOf(tried, policy).regression?.state !== 'not-shown') return [];
  return finalTrials(tried, 'head', 'planned').filter(
    (trial) => timedOut(trial) && attemptsAt(tried, trial) < ATTEMPTS.timeout,
  );
}

function attemptsAt(tried: TriedCase, { arm, stage, index }: Slot): number {
  return tried.trials.filter((trial) => trial.arm === arm && trial.stage === stage && trial.index === index).length;
}

/** One trial and its retries. */
async function attempt(tried: TriedCase, policy: Policy, slot: Slot, run: RunSlot): Promise<Trial[]> {
  const attempts: Trial[] = [];
  for (let trial = await run(slot); trial; trial = await run(slot)) {
    attempts.push(trial);
    if (trial.outcome !== 'errored' || tried.fault) break;
    if (timedOut(trial) && slot.arm !== 'without' && isCompared(tried, policy)) break;
    if (attemptsAt(tried, slot) + attempts.length >= ATTEMPTS[trial.error?.kind ?? 'crash']) break;
  }
  return attempts;
}
