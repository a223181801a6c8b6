import { withDeadline } from '../../basics/deadline.js';
import { gradeRouting } from '../../grade/grade-routing.js';
import type { PlannedCase, PlannedColumn } from '../../plan/plan.js';
import { TrialError } from '../../record/trial.js';
import { AgentSession } from '../agent-session.js';
import type { Findings } from '../findings.js';
import type { Job, RunContext } from '../job.js';
import type { Preflight } from '../preflight.js';
import type { Resources } from '../resources.js';
import { stage } from '../staging/workspace.js';
import { Pool } from './pool.js';
import { Supervisor } from './supervisor.js';

const DEFAULT_TIMEOUT_SECONDS = 240;

/** Grades a decision against the case as it is now. On the base arm a renamed skill is taken for its new self. */
export function gradeDecision(findings: Findings, { facts }: PlannedCase, renamed?: Map<string, string>): Findings {
  if (!findings.decision || !facts.trigger) return findings;
  const { fired, unknown } = findings.decision;
  const firings = fired.map(({ name, ours }) => ({ name: renamed?.get(name) ?? name, ours }));
  const { outcome, ...graded } = gradeRouting(facts.trigger, firings);
  const routing = { ...graded, unknown: unknown.length > 0 ? unknown : undefined };
  return { ...findings, result: { ...findings.result, outcome, routing } };
}

/** Runs routing trials on warm processes, which share one staged copy of each arm's catalog. */
export class RoutingTrials {
  private readonly pool: Pool<AgentSession>;
  private readonly workspaces = new Map<string, Promise<string>>();

  constructor(
    private readonly context: RunContext,
    private readonly resources: Resources,
    private readonly preflightOf: (column: PlannedColumn) => Preflight,
    jobs: number,
  ) {
    this.pool = new Pool(jobs);
  }

  /** Its findings have a `decision` and are not graded yet. */
  async run(job: Job): Promise<Findings> {
    const { facts, column } = job.planned;
    const { settings, signal } = this.context;
    const key = JSON.stringify([facts.column, job.arm, facts.catalog]);
    const workspace = await this.workspaceFor(key, job);
    const preflight = this.preflightOf(column);
    // A process is reset as it starts and not as it is taken, so that its start counts as no trial's time.
    const fresh = new WeakSet<AgentSession>();
    const start = async (): Promise<AgentSession> => {
      signal.throwIfAborted();
      const skills = job.scene.skills.filter((skill) => skill.modelInvocable).map((skill) => skill.name);
      const onAnswer = (): void => preflight.pass();
      const request = { column, mode: 'routing' as const, workspace, skills, effort: settings.effort, onAnswer };
      const session = await AgentSession.open(request, this.context, this.resources);
      try {
        if (!settings.cold) await this.inTime(job, (signal) => session.reset(signal));
      } catch (error) {
        await session.close();
        throw error;
      }
      fresh.add(session);
      return session;
    };
    const work = async (session: AgentSession): Promise<Findings> => {
      await preflight.wait();
      try {
        return await this.inTime(job, async (signal) => {
          job.started();
          if (!fresh.has(session)) await session.reset(signal);
          return this.decide(session, job, workspace, signal);
        });
      } finally {
        preflight.pass();
      }
    };
    // A skill that the prompt called has run, and Claude Code then favours it in a listing that is over budget.
    const ranSkill = (): boolean =>
      job.observation.transcript.steps.some((step) => step.kind === 'tool' && step.input.byUser);
    return this.pool.use(key, start, work, (session) => session.reusable && !settings.cold && !ranSkill());
  }

  close(): Promise<void> {
    return this.pool.close();
  }

  private inTime<T>(job: Job, work: (signal: AbortSignal) => Promise<T>): Promise<T> {
    const seconds = this.context.settings.timeout ?? DEFAULT_TIMEOUT_SECONDS;
    const late = new TrialError('timeout', `${job.planned.column.agent.name} made no decision within ${seconds} s.`);
    const excused = job.planned.column.selfHosted && this.resources.serverTime;
    return withDeadline(seconds, this.context.signal, late, work, excused);
  }

  private workspaceFor(key: string, { scene }: Job): Promise<string> {
    const staged =
      this.workspaces.get(key) ??
      this.resources.folder('workspace').then(async (workspace) => {
        await stage(workspace, scene.entries());
        return workspace;
      });
    this.workspaces.set(key, staged);
    // A passing fault, such as a full disk, must not stay with every later trial.
    staged.catch(() => this.workspaces.delete(key));
    return staged;
  }

  private async decide(session: AgentSession, job: Job, workspace: string, signal: AbortSignal): Promise<Findings> {
    const { planned, scene, observation } = job;
    const supervisor = new Supervisor({
      workspace,
      skillsFolder: planned.column.agent.skillsFolder ?? '.',
      installed: scene.skills,
      subject: planned.facts.trigger?.skill ?? null,
      settings: this.context.settings,
    });
    await session.say({ prompt: planned.case.prompt, signal, supervise: (call) => supervisor.rule(call) }, observation);
    const { fired, unknown } = supervisor;
    return { ...observation.findings({ outcome: 'ungraded' }), decision: { fired, unknown } };
  }
}
