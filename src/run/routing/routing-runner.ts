import type { LimitFunction } from 'p-limit';
import { gradeRouting } from '../../grade/grade-routing.js';
import type { PlannedCase } from '../../plan/plan.js';
import { TrialError } from '../../record/trial.js';
import { aliasesOf } from '../../skills/skill.js';
import { withAgentDeadline } from '../agent-deadline.js';
import { AgentSession } from '../agent-session.js';
import type { Resources } from '../resources.js';
import { layOut } from '../staging/layout.js';
import { stage } from '../staging/workspace.js';
import { resultOf, type TrialResult, withFields } from '../trial-result.js';
import type { ActiveTrial, TrialRunner } from '../trial-runner.js';
import { Pool } from './pool.js';
import { Supervisor } from './supervisor.js';

const DEFAULT_TIMEOUT_SECONDS = 240;

/** Grades a decision against the case as it is now. On the base arm a renamed skill counts under its new name. */
export function gradeDecision(result: TrialResult, { facts }: PlannedCase, renamed?: Map<string, string>): TrialResult {
  if (!result.decision || !facts.trigger) return result;
  const { fired, unknown, cap } = result.decision;
  const firings = fired.map(({ name, ours }) => ({ name: renamed?.get(name) ?? name, ours }));
  const { outcome, ...graded } = gradeRouting(facts.trigger, firings);
  const routing = { ...graded, unknown: unknown.length > 0 ? unknown : undefined, cap };
  return withFields(result, { outcome, routing });
}

/** Runs routing trials on warm processes, which share one staged copy of each arm's catalog. */
export class RoutingRunner implements TrialRunner {
  private readonly pool: Pool<AgentSession>;
  private readonly workspaces = new Map<string, Promise<string>>();

  constructor(
    private readonly resources: Resources,
    private readonly limit: LimitFunction,
  ) {
    this.pool = new Pool(limit.concurrency);
  }

  /** Its result has a `decision`, which `gradeDecision` grades. */
  run(trial: ActiveTrial): Promise<TrialResult> {
    return this.limit(() => this.runInPool(trial));
  }

  private async runInPool(trial: ActiveTrial): Promise<TrialResult> {
    const { facts, column } = trial.planned;
    const { settings, signal } = this.resources.context;
    const key = JSON.stringify([facts.column, trial.position.arm, trial.edits?.id, trial.inputs.parts.listing?.values]);
    const workspace = await this.workspaceFor(key, trial);
    const preflight = this.resources.preflightOf(column);
    // A process is reset as it starts and not as it is taken, so that its start counts as no trial's time.
    const fresh = new WeakSet<AgentSession>();
    const start = async (): Promise<AgentSession> => {
      signal.throwIfAborted();
      const skills = trial.inputs.skills.filter((skill) => skill.modelInvocable).map((skill) => skill.name);
      const aliases = aliasesOf(trial.inputs.skills);
      const onAnswer = (): void => preflight.pass();
      const request = { column, mode: 'routing' as const, workspace, skills, aliases, effort: column.effort, onAnswer };
      const session = await AgentSession.open(this.resources, request);
      try {
        if (!settings.cold) await this.inTime(trial, (signal) => session.reset(signal));
      } catch (error) {
        await session.close();
        throw error;
      }
      fresh.add(session);
      return session;
    };
    const work = async (session: AgentSession): Promise<TrialResult> => {
      await preflight.wait();
      try {
        return await this.inTime(trial, async (signal) => {
          trial.started?.();
          if (!fresh.has(session)) await session.reset(signal);
          return this.decide(session, trial, workspace, signal);
        });
      } finally {
        preflight.pass();
      }
    };
    // A skill that the prompt called has run, and Claude Code then favours it in a listing that is over budget.
    const ranSkill = (): boolean =>
      trial.log.transcript.steps.some((step) => step.kind === 'tool' && step.input.byUser);
    return this.pool.use(key, start, work, (session) => session.reusable && !settings.cold && !ranSkill());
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

  private workspaceFor(key: string, { inputs, planned }: ActiveTrial): Promise<string> {
    const staged =
      this.workspaces.get(key) ??
      this.resources.folder('workspace').then(async (workspace) => {
        await stage(workspace, layOut(inputs, planned.column.agent.skillsFolder).files);
        return workspace;
      });
    this.workspaces.set(key, staged);
    // A temporary fault, such as a full disk, must not stay with every later trial.
    staged.catch(() => this.workspaces.delete(key));
    return staged;
  }

  private async decide(
    session: AgentSession,
    trial: ActiveTrial,
    workspace: string,
    signal: AbortSignal,
  ): Promise<TrialResult> {
    const { planned, inputs, log } = trial;
    const supervisor = new Supervisor({
      workspace,
      skillsFolder: planned.column.agent.skillsFolder ?? '.',
      installed: inputs.skills,
      subject: planned.facts.trigger?.skill ?? null,
      settings: this.resources.context.settings,
    });
    await session.say({ prompt: planned.case.prompt, signal, supervise: (call) => supervisor.rule(call) }, log);
    const { fired, unknown, cap } = supervisor;
    return { ...resultOf(trial, { outcome: 'ungraded' }), decision: { fired, unknown, cap } };
  }
}
