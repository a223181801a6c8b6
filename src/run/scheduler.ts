import type { CaseFacts, TriedCase } from '../record/case-result.js';
import type { Policy } from '../record/run-record.js';
import type { Arm, ErrorKind, Stage, Trial, TrialPosition } from '../record/trial.js';
import { isCompared, needsTrialsBefore, nextRound, TRIALS_BEFORE, testsOf } from '../verdict/follow-up.js';
import { finalTrials, timedOut } from '../verdict/tally.js';

/**
 * Runs one trial when there is room, with `before` of an edited case as the base has it. It rejects only with an error
 * that must end the run.
 */
export type RunTrial = (caseIndex: number, arm: Arm, stage: Stage, index: number, before?: true) => Promise<Trial>;

/** How often a trial is tried in all, by the error that it last met. A time-out costs the most to repeat. */
export const ATTEMPTS: Record<ErrorKind, number> = {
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
 * Runs every case's trials. The cases of a stage, given by their indexes, run at once.
 * Which trials a case gets depends only on its own facts, its own trials
 * and the policy, so shards and cached trials give the result of one fresh run.
 */
export async function schedule(
  cases: CaseFacts[],
  policy: Policy,
  runTrial: RunTrial,
  signal?: AbortSignal,
  stages = [[...cases.keys()]],
): Promise<TriedCase[]> {
  let ended = false;
  const runWithRetries = async (
    caseIndex: number,
    tried: TriedCase,
    position: TrialPosition,
    before?: true,
  ): Promise<Trial[]> => {
    const attempts: Trial[] = [];
    while (!ended && !signal?.aborted) {
      const trial = await runTrial(caseIndex, position.arm, position.stage, position.index, before).catch(
        (error: unknown) => {
          ended = true;
          throw error;
        },
      );
      attempts.push(trial);
      if (trial.error?.kind === 'stopped') ended = true;
      if (trial.outcome !== 'errored' || tried.fault) break;
      if (timedOut(trial) && position.arm !== 'without' && isCompared(tried, policy)) break;
      if ((before ? 0 : attemptsAt(tried, position)) + attempts.length >= ATTEMPTS[trial.error?.kind ?? 'crash']) break;
    }
    return attempts;
  };
  const all = cases.map((facts): TriedCase => ({ ...facts, trials: [] }));
  const runCase = async (caseIndex: number): Promise<void> => {
    const tried = all[caseIndex];
    if (!tried) throw new RangeError(`There is no case ${caseIndex}.`);
    let positions = plannedPositions(tried, policy);
    while (positions.length > 0) {
      // Added in the order of asking and not of finishing, so that the record does not depend on timing.
      const trials = (
        await Promise.all(positions.map((position) => runWithRetries(caseIndex, tried, position)))
      ).flat();
      tried.trials.push(...trials);
      positions = trials.length > 0 ? nextPositions(tried, policy) : [];
    }
    if (needsTrialsBefore(tried, policy)) {
      const asked = Array.from({ length: TRIALS_BEFORE }, (_, index) =>
        runWithRetries(caseIndex, tried, { arm: 'base', stage: 'follow-up', index }, true),
      );
      tried.trialsBefore = (await Promise.all(asked)).flatMap((attempts) => attempts.slice(-1));
    }
  };
  for (const stage of stages) await Promise.all(stage.map(runCase));
  return all;
}

/** The trials that a case gets whatever their results. */
export function plannedPositions(facts: CaseFacts, policy: Pick<Policy, 'baseline'>): TrialPosition[] {
  if (facts.fault) return [{ arm: 'head', stage: 'planned', index: 0 }];
  const arms: Arm[] =
    policy.baseline && facts.mode === 'behavior' && facts.skill !== null && !facts.former
      ? ['head', 'without']
      : ['head'];
  return arms.flatMap((arm) =>
    Array.from({ length: facts.plannedTrials }, (_, index): TrialPosition => ({ arm, stage: 'planned', index })),
  );
}

function nextPositions(tried: TriedCase, policy: Policy): TrialPosition[] {
  const round = nextRound(tried, policy);
  if (round.length > 0) return round.map((position) => ({ ...position, stage: 'follow-up' }));
  // Only when the base has been found to do no better is a planned time-out an ordinary error, to be retried.
  if (testsOf(tried, policy).regression?.state !== 'not-shown') return [];
  return finalTrials(tried, 'head', 'planned').filter(
    (trial) => timedOut(trial) && attemptsAt(tried, trial) < ATTEMPTS.timeout,
  );
}

function attemptsAt(tried: TriedCase, { arm, stage, index }: TrialPosition): number {
  return tried.trials.filter((trial) => trial.arm === arm && trial.stage === stage && trial.index === index).length;
}
