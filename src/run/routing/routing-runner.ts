import type { LimitFunction } from 'p-limit';
import { gradeRouting } from '../../grade/grade-routing.js';
import { pluginFaultOf } from '../../grade/skill-loading.js';
import type { PlannedCase } from '../../plan/plan.js';
import { TrialError } from '../../record/trial.js';
import { withFixtures } from '../../suites/suite-case.js';
import type { TrialTools } from '../../tools/tools.js';
import { withAgentDeadline } from '../agent-deadline.js';
import { AgentSession } from '../agent-session.js';
import type { Resources } from '../resources.js';
import { reachesShell } from '../shell-arguments.js';
import type { Installed } from '../staging/install.js';
import { resultOf, type TrialResult, withFields } from '../trial-result.js';
import type { ActiveTrial, TrialRunner } from '../trial-runner.js';
import { Pool, type Worker } from './pool.js';
import { Supervisor } from './supervisor.js';
import { RoutingWorkspaces, workspaceKey } from './workspaces.js';

const DEFAULT_TIMEOUT_SECONDS = 240;

/** Grades a decision against the case as it is now. On the base arm a renamed skill counts under its new name. */
export function gradeDecision(result: TrialResult, { facts }: PlannedCase, renamed?: Map<string, string>): TrialResult {
  if (!result.decision || !facts.trigger) return result;
  const { fired, unknown, cap } = result.decision;
  const firings = fired.map(({ name, ours }) => ({ name: renamed?.get(name) ?? name, ours }));
  const { outcome, ...graded } = gradeRouting(facts.trigger, firings);
  const original = [...(renamed ?? [])].find(([, name]) => name === facts.trigger?.skill)?.[0];
  const routing = { ...graded, unknown: unknown.length > 0 ? unknown : undefined, cap };
  const checks = pluginFaultOf(original ?? facts.trigger.skill, result.transcript.steps);
  return withFields(result, { outcome: checks.length > 0 ? 'failed' : outcome, checks, routing });
}

/** An agent's process, with the workspace that it was started in. */
interface Process extends Worker {
  session: AgentSession;
  workspace: string;
  installed: Installed;
  tools: TrialTools;
  /** Whether it has been reset, and has served no trial since. */
  isFresh: boolean;
  /** Whether the next trial would start a new process among what this one's hooks have left. */
  isSpent: boolean;
  isUsed(): Promise<boolean>;
}

/** Runs routing trials on warm processes. Trials whose workspaces are alike share them. */
export class RoutingRunner implements TrialRunner {
  private readonly pool: Pool<Process>;
  private readonly workspaces: RoutingWorkspaces;

  constructor(
    private readonly resources: Resources,
    private readonly limit: LimitFunction,
  ) {
    this.pool = new Pool(limit.concurrency);
    this.workspaces = new RoutingWorkspaces(resources);
  }

  /** Its result has a `decision`, which `gradeDecision` grades. */
  run(trial: ActiveTrial): Promise<TrialResult> {
    return this.limit(() => this.runInPool(trial));
  }

  private runInPool(trial: ActiveTrial): Promise<TrialResult> {
    const preflight = this.resources.preflightOf(trial.planned.column);
    const work = async (taken: Process): Promise<TrialResult> => {
      const { session, isFresh } = taken;
      taken.isFresh = false;
      trial.log.tools = taken.tools;
      await preflight.wait();
      try {
        const result = await this.inTime(trial, async (signal) => {
          trial.started?.();
          if (!isFresh) await session.reset(signal);
          return this.decide(taken, trial, signal);
        });
        taken.tools.throwIfFailed();
        taken.isSpent = session.restarts && (await taken.isUsed());
        return result;
      } finally {
        preflight.pass();
      }
    };
    // A skill that the prompt called has run, and Claude Code then favours it in a listing that is over budget.
    const ranSkill = (): boolean =>
      trial.log.transcript.steps.some((step) => step.kind === 'tool' && step.input.byUser);
    // A file that was read may have shown a skill with `paths`, which no reset hides again.
    const showedSkill = (): boolean =>
      trial.inputs.skills.some(({ frontmatter }) => frontmatter.paths) &&
      trial.log.transcript.steps.some((step) => step.kind === 'tool' && step.name !== 'skill');
    const isReusable = ({ session, isSpent }: Process): boolean =>
      session.reusable && !isSpent && !this.resources.context.settings.cold && !ranSkill() && !showedSkill();
    return this.pool.use(workspaceKey(trial), () => this.start(trial), work, isReusable);
  }

  private async start(trial: ActiveTrial): Promise<Process> {
    const { column } = trial.planned;
    const { settings, signal } = this.resources.context;
    signal.throwIfAborted();
    // The sandbox opens while the workspace is staged. The session reports a failure.
    if (!column.onHost) this.resources.sandbox.get().catch(() => {});
    const { folder: workspace, installed, tools, isUsed, release } = await this.workspaces.take(trial);
    const skills = trial.inputs.skills.filter((skill) => skill.modelInvocable).map((skill) => skill.name);
    const onAnswer = (): void => this.resources.preflightOf(column).pass();
    const request = {
      column,
      mode: 'routing' as const,
      workspace,
      tools,
      skills,
      ...installed.session,
      effort: column.effort,
      onAnswer,
    };
    let opened: AgentSession | undefined;
    const close = async (): Promise<void> => {
      await opened?.close();
      await release();
    };
    try {
      const session = await AgentSession.open(this.resources, request);
      opened = session;
      // A process is reset as it starts and not as it is taken, so that its start counts as no trial's time.
      if (!settings.cold) await this.inTime(trial, (signal) => session.reset(signal));
      return { session, workspace, installed, tools, close, isUsed, isFresh: true, isSpent: false };
    } catch (error) {
      await close();
      throw error;
    }
  }

  close(): Promise<void> {
    return this.pool.close();
  }

  private inTime<T>(trial: ActiveTrial, work: (signal: AbortSignal) => Promise<T>): Promise<T> {
    const seconds = this.resources.context.settings.timeout ?? DEFAULT_TIMEOUT_SECONDS;
    const late = new TrialError('timeout', `${trial.planned.column.agent.name} made no decision within ${seconds} s.`);
    const serverTime = trial.planned.column.selfHosted && this.resources.serverTime;
    return withAgentDeadline(
      { seconds, signal: this.resources.context.signal, late, log: trial.log, serverTime },
      work,
    );
  }

  private async decide(
    { session, workspace, installed }: Process,
    trial: ActiveTrial,
    signal: AbortSignal,
  ): Promise<TrialResult> {
    const { planned, inputs, log } = trial;
    const supervisor = new Supervisor({
      workspace,
      skillsFolder: planned.column.agent.skillsFolder ?? '.',
      pluginFolder: installed.session.pluginFolder,
      installed: inputs.skills,
      subject: planned.facts.trigger?.skill ?? null,
      settings: this.resources.context.settings,
    });
    const written = planned.case.prompt;
    const prompt = reachesShell(written, inputs) ? written : withFixtures(written, planned.case);
    await session.say({ prompt, signal, supervise: (call) => supervisor.rule(call) }, log);
    const { fired, unknown, cap } = supervisor;
    return { ...resultOf(trial, { outcome: 'ungraded' }), decision: { fired, unknown, cap } };
  }
}
