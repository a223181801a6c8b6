import { setMaxListeners } from 'node:events';
import { SetupError } from '../basics/problem.js';
import type { Halt } from '../gateway/gateway.js';
import type { Plan } from '../plan/plan.js';
import type { TriedCase } from '../record/case-result.js';
import type { Reporter } from '../record/run-events.js';
import type { Note, Policy, RunRecord } from '../record/run-record.js';
import { TrialError } from '../record/trial.js';
import { addUsage, NO_USAGE, type Usage } from '../record/usage.js';
import { isGraded } from '../verdict/tally.js';
import { Observation } from './findings.js';
import type { RunContext } from './job.js';
import { Resources } from './resources.js';
import { type RunTrial, schedule } from './scheduler.js';
import { type Sources, TrialRunner } from './trial-runner.js';

/** What running a plan's trials came to. */
export interface Trials extends Pick<RunRecord, 'stopped' | 'sandbox' | 'usage'> {
  cases: TriedCase[];
  /** By column: what its requests named, and the skills that they listed with no description. */
  seen: { model?: string; effort?: string; undescribed: Set<string> }[];
  notes: Note[];
  /** What stopped the run after something had been paid for. It is to be thrown once the record is written. */
  setupError?: SetupError;
}

/** Why the run ended early. The first cause stands. */
class Ending {
  readonly controller = new AbortController();
  stopped: RunRecord['stopped'];
  fatal: unknown;

  stop(stopped: NonNullable<RunRecord['stopped']>): void {
    if (this.controller.signal.aborted) return;
    this.stopped = stopped;
    this.controller.abort(new TrialError('stopped', stopped.message));
  }

  fail(error: unknown): void {
    if (this.controller.signal.aborted) return;
    this.fatal = error;
    if (error instanceof SetupError) this.stopped = { cause: 'interrupted', fault: 'set-up', message: error.message };
    this.controller.abort(new TrialError('stopped', 'The run could not go on.'));
  }

  halt(halt: Halt): void {
    if (halt.cause === 'setup') this.fail(halt.error);
    else if (halt.cause === 'budget') this.stop({ cause: 'budget', message: halt.message });
    else this.stop({ cause: 'interrupted', fault: halt.cause, message: halt.message });
  }
}

/** Runs the plan, ends every process and removes every temporary folder. Throws `SetupError` if nothing was paid for. */
export async function runTrials(
  { plan, policy, sources }: { plan: Plan; policy: Policy; sources: Sources },
  given: RunContext,
  emit: Reporter,
): Promise<Trials> {
  const ending = new Ending();
  const { signal } = ending.controller;
  setMaxListeners(0, signal);
  const interrupt = (): void =>
    ending.stop({ cause: 'interrupted', message: 'The run was interrupted. Run it again to resume from the cache.' });
  if (given.signal.aborted) interrupt();
  given.signal.addEventListener('abort', interrupt);

  const context = { ...given, signal };
  const resources = new Resources(
    context,
    plan.columns.map(({ agent }) => agent),
    (halt) => ending.halt(halt),
  );
  const runner = new TrialRunner(context, resources, sources);
  const seen: Trials['seen'] = plan.columns.map(() => ({ undescribed: new Set() }));
  /** What the gateway cannot count: agents with no model API, and a command as the judge. */
  let elsewhere = NO_USAGE;
  let ranOnHost = false;
  /** An agent that reports no usage has been paid for all the same. */
  let agentFinished = false;
  const spent = (): Usage => addUsage(resources.spent(), elsewhere);

  const runTrial: RunTrial = async (at, arm, stage, index) => {
    const planned = plan.cases[at];
    const column = planned && seen[planned.facts.column];
    if (!planned || !column) throw new RangeError(`The plan has no case ${at}.`);
    const started = (): void => {
      ranOnHost ||= planned.column.onHost;
      emit({ type: 'trial-started', case: at, arm, stage, index });
    };
    const { trial, findings } = await runner.run(planned, { arm, stage, index }, started).catch((error: unknown) => {
      ending.fail(error);
      if (!(error instanceof SetupError)) throw error;
      const stopped = new Observation().errored(signal.reason);
      return { trial: { arm, stage, index, ...stopped.result }, findings: stopped };
    });
    agentFinished ||= !trial.cached && (isGraded(trial) || findings.transcript.answer !== '');
    column.model ??= findings.model;
    column.effort ??= findings.effort;
    if (arm === 'head') for (const name of findings.undescribed) column.undescribed.add(name);
    if (!trial.cached && !planned.column.vendor) elsewhere = addUsage(elsewhere, trial.metrics.usage);
    if (!trial.cached && given.settings.graderCli)
      elsewhere = addUsage(elsewhere, trial.metrics.judgeUsage ?? NO_USAGE);
    if (trial.error?.kind !== 'stopped') emit({ type: 'trial-finished', case: at, trial, spent: spent() });
    return trial;
  };

  const running = new Set<Promise<unknown>>();
  const tracked: RunTrial = (...slot) => {
    const trial = runTrial(...slot);
    const settled: Promise<unknown> = trial.catch(() => {}).finally(() => running.delete(settled));
    running.add(settled);
    return trial;
  };
  try {
    await runner.open(plan.cases);
    const cases = await schedule(
      plan.cases.map(({ facts }) => facts),
      policy,
      tracked,
      signal,
    );
    const isPaidFor = agentFinished || spent().requests > 0;
    const setupError = isPaidFor && ending.fatal instanceof SetupError ? ending.fatal : undefined;
    if (ending.fatal && !setupError) throw ending.fatal;
    const sandbox = ranOnHost ? 'none' : (resources.sandbox.value?.kind ?? null);
    return { cases, seen, stopped: ending.stopped, sandbox, usage: spent(), notes: resources.notes, setupError };
  } catch (error) {
    ending.fail(error);
    throw ending.fatal instanceof SetupError ? ending.fatal : error;
  } finally {
    given.signal.removeEventListener('abort', interrupt);
    await Promise.all(running);
    await runner.close();
    await resources.close();
  }
}
