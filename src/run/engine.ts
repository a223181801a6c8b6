import { join } from 'node:path';
import pLimit, { type LimitFunction } from 'p-limit';
import { digestOf } from '../basics/digest.js';
import { someOf } from '../basics/phrases.js';
import { messageOf, SetupError } from '../basics/problem.js';
import type { Model } from '../models/model.js';
import { gradingKey } from '../plan/keys.js';
import { OFFLINE, onArm, type Plan, type PlannedCase, type PlannedColumn } from '../plan/plan.js';
import type { Selection } from '../plan/selection.js';
import type { RunRecord } from '../record/run-record.js';
import { isHeldOut, TrialError } from '../record/trial.js';
import { addUsage, NO_USAGE, type Usage } from '../record/usage.js';
import { redactAll } from '../secrets/redact.js';
import { runsCommand, singleChecks } from '../suites/check.js';
import { hasCustomCheck } from '../suites/suite-case.js';
import { isGraded } from '../verdict/tally.js';
import { BehaviorRunner } from './behavior/behavior-runner.js';
import { isBotCase, openBotRunner } from './bot-runner.js';
import { EarlyStop } from './early-stop.js';
import { trialFolder, writeTrial } from './output.js';
import { readsRedacted } from './redacted.js';
import { Resources } from './resources.js';
import type { ResultCache } from './result-cache.js';
import { gradeDecision, RoutingRunner } from './routing/routing-runner.js';
import type { RunContext } from './run-context.js';
import type { ArmInputs } from './staging/arm-inputs.js';
import { FileChanged } from './staging/install.js';
import { HeldOut } from './staging/set-up.js';
import { ToolNotes, withMishaps } from './tool-notes.js';
import { TrialLog } from './trial-log.js';
import { erroredResult, resultOf, type TrialResult, withFields } from './trial-result.js';
import type { ActiveTrial, TrialRequest, TrialRunner } from './trial-runner.js';

/** Routing waits on the model nearly all the time. Behavior also runs the agent's commands. */
const DEFAULT_JOBS = { routing: 16, behavior: 4 };
/** Trials that have begun and are not on disk yet. It bounds memory and open files. */
const MAX_UNWRITTEN = 64;

/** What planning hands to the engine. */
export interface PreparedRun {
  plan: Plan;
  selection: Pick<Selection, 'comparer'>;
  inputs: ArmInputs;
  cache: ResultCache;
}

export interface EngineSummary extends Pick<RunRecord, 'stopped' | 'sandbox' | 'usage' | 'notes'> {
  /** What stopped the run after something had been paid for. The caller throws it once the results are written. */
  setupError?: SetupError;
}

/** Serves any number of trials of a plan's cases from one sandbox, gateway, pool of agents, cache and budget. */
export class Engine {
  readonly signal: AbortSignal;
  private readonly earlyStop = new EarlyStop();
  private readonly resources: Resources;
  private readonly runners: { routing: TrialRunner; behavior: TrialRunner; bots?: TrialRunner };
  private readonly unwritten: Record<keyof Engine['runners'], LimitFunction>;
  private readonly running = new Set<Promise<unknown>>();
  private readonly toolNotes = new ToolNotes();
  private readonly attempts = new Map<string, number>();
  private readonly changedFiles = new Set<string>();
  /** What the gateway cannot count: agents with no model API, and a command as the judge. */
  private spentElsewhere = NO_USAGE;
  private ranOnHost = false;
  /** An agent that reports no usage has been paid for all the same. */
  private agentFinished = false;

  /**
   * Lends an engine to `use`, and then ends every process and removes every temporary folder.
   * Throws the `SetupError` that stopped it if nothing was paid for.
   */
  static async open<T>(
    run: PreparedRun,
    context: RunContext,
    use: (engine: Engine) => Promise<T>,
  ): Promise<[T, EngineSummary]> {
    const engine = new Engine(run, context);
    const { earlyStop, runners, resources } = engine;
    const message = 'The run was interrupted. Run it again to resume from the cache.';
    const interrupt = (): void => earlyStop.stop({ cause: 'interrupted', message });
    if (context.signal.aborted) interrupt();
    context.signal.addEventListener('abort', interrupt);
    try {
      runners.bots = await openBotRunner(run.plan.cases, resources);
      return [await use(engine), engine.summary()];
    } catch (error) {
      earlyStop.fail(error);
      throw earlyStop.error instanceof SetupError ? earlyStop.error : error;
    } finally {
      context.signal.removeEventListener('abort', interrupt);
      await Promise.allSettled(engine.running);
      await Promise.all([...Object.values(runners).map((runner) => runner?.close()), run.cache.prune()]);
      await resources.close();
    }
  }

  private constructor(
    private readonly prepared: PreparedRun,
    private readonly context: RunContext,
  ) {
    const { jobs } = context.settings;
    this.signal = this.earlyStop.signal;
    this.resources = new Resources({ ...context, signal: this.signal }, prepared.plan, (halt) =>
      this.earlyStop.halt(halt),
    );
    const limit = pLimit(jobs ?? DEFAULT_JOBS.routing);
    this.runners = {
      routing: new RoutingRunner(this.resources, limit),
      behavior: new BehaviorRunner(
        this.resources,
        jobs ? limit : pLimit(DEFAULT_JOBS.behavior),
        prepared.selection.comparer?.touches,
      ),
    };
    const most = MAX_UNWRITTEN + (jobs ?? 0);
    // Bots interleave their attempts, so they have to see them all.
    this.unwritten = { routing: pLimit(most), behavior: pLimit(most), bots: pLimit(Infinity) };
  }

  /** Gives one trial's result and leaves it on disk. Once the engine has stopped, that is an error of kind `stopped`. */
  run(request: TrialRequest): Promise<TrialResult> {
    const { planned } = request;
    const running = this.unwritten[isBotCase(planned) ? 'bots' : planned.facts.mode](async () => {
      const first = trialFolder(request, 0);
      const retry = this.attempts.get(first) ?? 0;
      this.attempts.set(first, retry + 1);
      const folder = trialFolder(request, retry);
      const started = (): void => {
        this.ranOnHost ||= planned.column.onHost;
        request.started?.();
      };
      const trial = { ...request, started, log: new TrialLog(), folder: join(this.context.output, folder) };
      const result = await this.readOrRun(trial).catch((error: unknown) => this.errored(trial, error));
      this.count(onArm(planned, request.position.arm), result, request.kept !== undefined);
      this.toolNotes.add(planned.facts.id, result);
      return writeTrial(this.context, folder, withMishaps(result));
    });
    this.running.add(running);
    return running.finally(() => this.running.delete(running));
  }

  spent(): Usage {
    return addUsage(this.resources.gateway.value?.spent() ?? NO_USAGE, this.spentElsewhere);
  }

  /** Rejects with `SetupError` if it has no key. */
  judgeOf(column: PlannedColumn): Promise<Model | undefined> {
    return this.resources.graders.judgeOf(column);
  }

  /** Only the checks' results are cached, under a key that holds the work itself. */
  private async gradeKept(trial: ActiveTrial, work: TrialResult, grading: string): Promise<TrialResult> {
    const { cache } = this.prepared;
    const position = { ...work.trial, arm: trial.position.arm };
    const own = hasCustomCheck(trial.planned.case) ? undefined : cache.keyOf({ ...trial, position });
    const key = own && digestOf(own, work.transcript, work.files, work.deleted);
    const earlier = key ? await cache.read(key) : undefined;
    if (earlier?.grading === grading) return withFields({ ...work, trial: earlier.result.trial }, { cached: true });
    const result = redactAll(await this.runners.behavior.run({ ...trial, regrade: work }), this.context.redact);
    const bare = { ...result, transcript: { steps: [], answer: '' }, files: [], deleted: undefined };
    if (key) await cache.write(key, { ranAt: Date.now(), grading, result: bare });
    return result;
  }

  /** Reads the result from the cache, or has the case's runner make it. */
  private async readOrRun(request: Omit<ActiveTrial, 'inputs'>): Promise<TrialResult> {
    const { position, edits } = request;
    const planned = onArm(request.planned, position.arm);
    const { facts, column } = planned;
    const { cache } = this.prepared;
    this.signal.throwIfAborted();
    if (facts.fault) throw new TrialError('fixture', facts.fault.message);
    const impossible = whyUngraded(planned);
    const outcome = 'ungraded';
    if (impossible) return resultOf(request, { outcome, checks: [{ kind: 'manual', ...impossible, outcome }] });

    const inputs = this.prepared.inputs.of(request.planned, position.arm, edits);
    const grading = facts.mode === 'routing' ? '' : gradingKey(planned, inputs.gradingDigest, this.context);
    if (request.kept) return this.gradeKept({ ...request, planned, inputs }, request.kept, grading);
    const key = cache.keyOf(request);
    const kept = key === undefined ? undefined : await cache.read(key);
    const renamed = position.arm === 'base' ? planned.renamed : undefined;
    // A custom check's code may have changed, which no key can tell.
    const gradesAgain = planned.facts.mode === 'behavior' && hasCustomCheck(planned.case);
    if (kept?.grading === grading && !gradesAgain) {
      const cached = withFields(gradeDecision(kept.result, planned, renamed), { ...position, cached: true });
      return { ...cached, cachedAt: { model: kept.ranAt, judge: kept.gradedAt ?? kept.ranAt } };
    }

    const shared = cache.readShared(request);
    if (shared) {
      const { trial, ranAt, ...answerers } = shared;
      const result = resultOf(request, { ...trial, ...position, cached: true, shared: true });
      return { ...result, ...answerers, cachedAt: { model: ranAt, judge: ranAt } };
    }

    const canRegrade = !planned.suite.hooks && !planned.case.conversation && !planned.case.setup;
    const followsPaths = singleChecks(planned.case.checks).some(runsCommand) || hasCustomCheck(planned.case);
    // A command check would find mocks whose answers the agent has not used up.
    const asksMocks = followsPaths && planned.case.mocks !== undefined;
    const canRebuild = kept?.result.deleted && !asksMocks && !(followsPaths && kept.result.namesWorkspace);
    const lacksSecret = kept && singleChecks(planned.case.checks).some(readsRedacted(kept.result));
    const regrade = canRegrade && canRebuild && !lacksSecret ? kept : undefined;
    const runner = (isBotCase(planned) && this.runners.bots) || this.runners[facts.mode];
    const ran = await runner.run({ ...request, planned, inputs, regrade: regrade?.result }).then(
      (result) => redactAll(result, this.context.redact),
      (error: unknown) => this.errored(request, error),
    );
    // What a machine lacks today it may have tomorrow.
    if (isHeldOut(ran.trial)) return ran;
    const result = gradeDecision(column.model === OFFLINE ? { ...ran, model: OFFLINE } : ran, planned, renamed);
    // The key does not cover a skill that nothing names.
    const hasStrayed = inputs.bystanders?.some(({ name }) => result.trial.alsoLoaded?.includes(name));
    if (key && !hasStrayed && (canRegrade || result.trial.outcome !== 'errored'))
      await cache.write(key, { ranAt: regrade?.ranAt ?? Date.now(), gradedAt: Date.now(), grading, result });
    if (regrade) return { ...withFields(result, { cached: true }), cachedAt: { model: regrade.ranAt } };
    const isLasting = result.trial.outcome !== 'errored' && !hasStrayed;
    const sharedKey = isLasting ? cache.sharedKeyOf(request) : undefined;
    return sharedKey ? withFields(result, { key: sharedKey }) : result;
  }

  private errored(trial: Pick<ActiveTrial, 'position' | 'log'>, error: unknown): TrialResult {
    if (error instanceof FileChanged) this.changedFiles.add(error.path);
    if (error instanceof HeldOut) {
      const check = { kind: 'requires', text: 'What the case requires must be there', reason: error.message };
      return resultOf(trial, { outcome: 'ungraded', checks: [{ ...check, outcome: 'ungraded' }] });
    }
    if (error instanceof SetupError && !this.signal.aborted) {
      this.earlyStop.fail(error);
      return erroredResult({ position: trial.position, log: new TrialLog() }, this.signal.reason);
    }
    const own = error instanceof TrialError ? error : new TrialError('crash', messageOf(error));
    return redactAll(erroredResult(trial, this.signal.aborted ? this.signal.reason : own), this.context.redact);
  }

  private count({ column }: PlannedCase, { trial, transcript }: TrialResult, isKept: boolean): void {
    if (trial.cached) return;
    const { usage, judgeUsage = NO_USAGE } = trial.metrics;
    this.agentFinished ||= isGraded(trial) || transcript.answer !== '';
    if (!column.vendor && !isKept) this.spentElsewhere = addUsage(this.spentElsewhere, usage);
    if (this.context.settings.graderCli) this.spentElsewhere = addUsage(this.spentElsewhere, judgeUsage);
  }

  private summary(): EngineSummary {
    const { error, stopped } = this.earlyStop;
    const usage = this.spent();
    const setupError = (this.agentFinished || usage.requests > 0) && error instanceof SetupError ? error : undefined;
    if (error && !setupError) throw error;
    const sandbox = this.ranOnHost ? 'none' : (this.resources.sandbox.value?.kind ?? null);
    const message = `${someOf([...this.changedFiles])} changed while this ran, so later trials could not tell. Run it again.`;
    const ofFiles = this.changedFiles.size > 0 ? [{ code: 'files-changed', message }] : [];
    return {
      stopped,
      sandbox,
      usage,
      notes: [...this.resources.notes, ...this.toolNotes.all(), ...ofFiles],
      setupError,
    };
  }
}

function whyUngraded({ facts, column }: PlannedCase): { text: string; reason: string } | undefined {
  if (facts.mode === 'behavior' && column.model === OFFLINE) {
    return { text: 'The agent does the job', reason: 'This case needs a model: the offline one only routes.' };
  }
  if (facts.mode !== 'routing' || column.agent.skillsFolder) return undefined;
  const reason = `Routing needs an agent that loads skills, and ${column.agent.name} does not.`;
  return { text: 'The right skill fires', reason };
}
