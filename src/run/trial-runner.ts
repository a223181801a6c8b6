import { join } from 'node:path';
import pLimit, { type LimitFunction } from 'p-limit';
import { messageOf, SetupError } from '../basics/problem.js';
import type { Bots } from '../bots/bots.js';
import { gradingKey } from '../plan/keys.js';
import { OFFLINE, type PlannedCase, type PlannedColumn } from '../plan/plan.js';
import { type Trial, TrialError } from '../record/trial.js';
import { redactAll } from '../secrets/redaction.js';
import { BehaviorTrials } from './behavior/trials.js';
import { connectBots, isBotCase, runBotTrial } from './bot-trials.js';
import type { Recall } from './cache/recall.js';
import { type Findings, Observation } from './findings.js';
import { Graders } from './graders.js';
import type { Job, RunContext, Slot } from './job.js';
import { keepTrial, trialFolder } from './output.js';
import { Preflight } from './preflight.js';
import type { Resources } from './resources.js';
import { gradeDecision, RoutingTrials } from './routing/trials.js';
import type { Scenes } from './staging/scenes.js';

/** Routing waits on the model nearly all the time. Behavior also runs the agent's commands. */
const DEFAULT_JOBS = { routing: 16, behavior: 4 };
/** Trials that have been taken up and are not on disk yet. It bounds memory and open files. */
const IN_HAND = 64;

export interface Sources {
  scenes: Scenes;
  recall: Recall;
  /** The head's name of each renamed skill, by its name on the base. */
  renamed: Map<string, string>;
}

/** Gives one trial's result, from the cache or by running it, and leaves it on disk. */
export class TrialRunner {
  private readonly graders: Graders;
  private readonly routing: RoutingTrials;
  private readonly behavior: BehaviorTrials;
  private readonly routingSlots: LimitFunction;
  private readonly inHand: Record<'routing' | 'behavior', LimitFunction>;
  private readonly preflights = new Map<PlannedColumn, Preflight>();
  private readonly attempts = new Map<string, number>();
  private bots: Bots | undefined;

  constructor(
    private readonly context: RunContext,
    private readonly resources: Resources,
    private readonly sources: Sources,
  ) {
    const { jobs } = context.settings;
    const preflightOf = (column: PlannedColumn): Preflight => this.preflightOf(column);
    this.routingSlots = pLimit(jobs ?? DEFAULT_JOBS.routing);
    this.inHand = { routing: pLimit(IN_HAND + (jobs ?? 0)), behavior: pLimit(IN_HAND + (jobs ?? 0)) };
    this.graders = new Graders(context, resources);
    this.routing = new RoutingTrials(context, resources, preflightOf, this.routingSlots.concurrency);
    const behaviorSlots = jobs ? this.routingSlots : pLimit(DEFAULT_JOBS.behavior);
    this.behavior = new BehaviorTrials(context, resources, this.graders, preflightOf, behaviorSlots);
  }

  async open(cases: PlannedCase[]): Promise<void> {
    this.bots = await connectBots(cases, this.context, this.resources, this.graders);
  }

  /** Rejects only with `SetupError`. */
  run(planned: PlannedCase, slot: Slot, started: () => void): Promise<{ trial: Trial; findings: Findings }> {
    const take = async (): Promise<{ trial: Trial; findings: Findings }> => {
      const first = trialFolder(planned.facts, slot, 0);
      const retry = this.attempts.get(first) ?? 0;
      this.attempts.set(first, retry + 1);
      const folder = trialFolder(planned.facts, slot, retry);
      const observation = new Observation();
      const findings = await this.find({
        ...slot,
        planned,
        observation,
        started,
        folder: join(this.context.output, folder),
      }).catch((error: unknown) => redactAll(observation.errored(this.asTrialError(error)), this.context.redact));
      return { trial: await this.keep({ ...slot, ...findings.result }, folder, findings), findings };
    };
    // Bots interleave their attempts, so they have to see them all.
    return isBotCase(planned) ? take() : this.inHand[planned.facts.mode](take);
  }

  async close(): Promise<void> {
    await Promise.all([
      this.routing.close(),
      this.behavior.close(),
      this.bots?.close(),
      this.sources.recall.cache.prune(),
    ]);
  }

  private async find(task: Omit<Job, 'scene'>): Promise<Findings> {
    const { planned, arm, observation } = task;
    const { facts, column } = planned;
    const { scenes, recall, renamed } = this.sources;
    this.context.signal.throwIfAborted();
    if (facts.fault) throw new TrialError('fixture', facts.fault.message);
    const impossible = whyUngraded(planned);
    if (impossible)
      return observation.findings({
        outcome: 'ungraded',
        checks: [{ kind: 'manual', ...impossible, outcome: 'ungraded' }],
      });

    const job = { ...task, scene: await scenes.of(planned, arm) };
    const key = await recall.keyOf(planned, task);
    const kept = key === undefined ? undefined : await recall.cache.read(key);
    const grading = facts.mode === 'routing' ? '' : gradingKey(planned, this.context.settings);
    const graded = (findings: Findings): Findings =>
      gradeDecision(findings, planned, arm === 'base' ? renamed : undefined);
    if (kept?.grading === grading && !hasCustomCheck(planned)) return asCached(graded(kept.findings));

    const canRegrade = !planned.suite.hooks && !planned.case.conversation;
    const regrade = canRegrade && kept?.findings.deleted ? kept : undefined;
    const fresh = await (regrade ? this.behavior.regrade(job, regrade.findings) : this.perform(job)).catch(
      (error: unknown) => observation.errored(this.asTrialError(error)),
    );
    const findings = graded(
      redactAll(column.model === OFFLINE ? { ...fresh, model: OFFLINE } : fresh, this.context.redact),
    );
    if (key && (canRegrade || findings.result.outcome !== 'errored')) {
      await recall.cache.write(key, { ranAt: regrade?.ranAt ?? Date.now(), grading, findings });
    }
    return regrade ? asCached(findings) : findings;
  }

  private perform(job: Job): Promise<Findings> {
    if (this.bots && isBotCase(job.planned)) return runBotTrial(this.bots, job, this.context.signal);
    return job.planned.facts.mode === 'routing'
      ? this.routingSlots(() => this.routing.run(job))
      : this.behavior.run(job);
  }

  private asTrialError(error: unknown): TrialError {
    const { signal } = this.context;
    if (signal.aborted) return signal.reason;
    if (error instanceof SetupError) throw error;
    return error instanceof TrialError ? error : new TrialError('crash', messageOf(error));
  }

  private async keep(trial: Trial, folder: string, findings: Findings): Promise<Trial> {
    if (trial.error?.kind === 'stopped' && findings.raw === '') return trial;
    try {
      await keepTrial(join(this.context.output, folder), { ...trial, folder }, findings);
      return { ...trial, folder };
    } catch (error) {
      this.context.tell('warning', `The transcript for ${folder} could not be written: ${messageOf(error)}`);
      return trial;
    }
  }

  private preflightOf(column: PlannedColumn): Preflight {
    const preflight =
      this.preflights.get(column) ?? new Preflight(this.context.settings.skipPreflight || !column.vendor);
    this.preflights.set(column, preflight);
    return preflight;
  }
}

function whyUngraded({ facts, column }: PlannedCase): { text: string; reason: string } | undefined {
  if (facts.mode === 'behavior' && column.model === OFFLINE) {
    return { text: 'The agent does the job', reason: 'This case needs a model: the offline one only routes.' };
  }
  if (facts.mode === 'routing' && !column.agent.skillsFolder) {
    return {
      text: 'The right skill fires',
      reason: `Routing needs an agent that loads skills, and ${column.agent.name} does not.`,
    };
  }
  return undefined;
}

/** Its code may have changed, which no key can tell. */
function hasCustomCheck(planned: PlannedCase): boolean {
  return planned.facts.mode === 'behavior' && planned.case.checks.some((check) => check.kind === 'custom');
}

function asCached(findings: Findings): Findings {
  return { ...findings, result: { ...findings.result, cached: true } };
}
