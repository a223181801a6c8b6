import pLimit, { type LimitFunction } from 'p-limit';
import { withDeadline } from '../deadline.js';
import type { Grades } from '../grade/evidence.js';
import { grade } from '../grade/grade.js';
import { needsJudge } from '../grade/needs.js';
import type { Model } from '../models/model.js';
import type { PlannedColumn } from '../plan/plan.js';
import { outcomeOfChecks, type Trial, TrialError } from '../record/trial.js';
import { addUsage, NO_USAGE } from '../record/usage.js';
import type { Case, Suite } from '../suites/case.js';
import { AgentSession } from './agent-session.js';
import { openingPrompt, wasLoaded } from './behavior-prompt.js';
import type { Findings } from './findings.js';
import type { Graders } from './graders.js';
import { type HookedTrial, type Hooks, openHooks } from './hooks/hooks.js';
import type { Job, RunContext } from './job.js';
import type { Preflight } from './preflight.js';
import type { Resources } from './resources.js';
import { removeFolder } from './scratch.js';
import { TrialWorkspace } from './trial-workspace.js';
import { restore, stage } from './workspace.js';

const DEFAULT_TIMEOUT_SECONDS = 600;
const MAX_LISTED_FILES = 200;

/** What a conversation has graded by the time that it ends. */
interface Talk extends Grades {
  conversation?: Trial['conversation'];
  error?: TrialError;
}

/** A trial whose agent has finished. */
interface Performed {
  workspace: TrialWorkspace;
  hooked?: HookedTrial;
  talk?: Talk;
}

interface SuiteState {
  limit: LimitFunction;
  /** The hooks' process can write only in `scratch`, so the suite's workspaces are made there. */
  hooks?: Promise<{ hooks: Hooks; scratch: string }>;
}

/** Runs behavior trials, each in a fresh workspace. Grading takes no place in `slots`, so it overlaps the next trial. */
export class BehaviorTrials {
  private readonly suites = new Map<Suite, SuiteState>();

  constructor(
    private readonly context: RunContext,
    private readonly resources: Resources,
    private readonly graders: Graders,
    private readonly preflightOf: (column: PlannedColumn) => Preflight,
    private readonly slots: LimitFunction,
  ) {}

  run(job: Job): Promise<Findings> {
    return this.inWorkspace(job, async (trial, judge) => {
      const { workspace } = trial;
      trial.hooked = await (await this.stateOf(job.planned.suite).hooks)?.hooks.setup(
        job.planned.case,
        workspace.folder,
      );
      await workspace.mark();
      trial.talk = await this.perform(job, trial, judge);
    });
  }

  /** Grades a kept trial afresh, in a workspace that is rebuilt from its seeds and the files that its agent made. */
  regrade(job: Job, kept: Findings): Promise<Findings> {
    job.observation.resume(kept);
    return this.inWorkspace(job, async ({ workspace }) => {
      await workspace.mark();
      await restore(workspace.folder, new Map(kept.files), kept.deleted);
    });
  }

  async close(): Promise<void> {
    await Promise.allSettled([...this.suites.values()].map(async (state) => (await state.hooks)?.hooks.close()));
  }

  private inWorkspace(job: Job, act: (trial: Performed, judge?: Model) => Promise<void>): Promise<Findings> {
    const { suite, column, case: own } = job.planned;
    const state = this.stateOf(suite);
    return state.limit(async () => {
      const judged = needsJudge(own.checks, this.context.settings.exact) || own.conversation || suite.hooks;
      const judge = judged ? await this.graders.judgeOf(column) : undefined;
      let trial: Performed | undefined;
      try {
        const performed = await this.slots(async () => {
          this.context.signal.throwIfAborted();
          job.started();
          const folder = await this.resources.folder('workspace', (await state.hooks)?.scratch);
          trial = { workspace: new TrialWorkspace(folder, job) };
          await stage(folder, job.scene.entries());
          await act(trial, judge);
          return trial;
        });
        const findings = await this.assess(job, performed, judge);
        const { hooked } = performed;
        performed.hooked = undefined;
        await hooked?.teardown();
        return findings;
      } finally {
        // After a failure, that failure says more than the teardown's.
        await trial?.hooked?.teardown().catch(() => {});
        if (trial) await removeFolder(trial.workspace.folder);
      }
    });
  }

  private stateOf(suite: Suite): SuiteState {
    const state = this.suites.get(suite) ?? {
      limit: pLimit(suite.concurrency ?? (suite.hooks ? 1 : Number.POSITIVE_INFINITY)),
      hooks: suite.hooks ? this.openHooks(suite) : undefined,
    };
    // A trial that awaits them meets the failure.
    state.hooks?.catch(() => {});
    this.suites.set(suite, state);
    return state;
  }

  private async openHooks(suite: Suite): Promise<{ hooks: Hooks; scratch: string }> {
    const { settings, env, signal, tell } = this.context;
    const [scratch, sandbox] = await Promise.all([this.resources.folder('suite'), this.graders.suiteSandbox()]);
    const log = (line: string): void => tell('debug', line);
    return {
      hooks: openHooks({
        root: settings.root,
        suite,
        scratch,
        sandbox,
        env,
        signal,
        log,
        timeoutSeconds: settings.timeout,
      }),
      scratch,
    };
  }

  private async perform(job: Job, trial: Performed, judge?: Model): Promise<Talk | undefined> {
    const { workspace, hooked } = trial;
    const own = hooked?.case ?? job.planned.case;
    const { settings } = this.context;
    const { planned, scene, observation } = job;
    const preflight = this.preflightOf(planned.column);
    const request = {
      column: planned.column,
      mode: own.system ? ('answer' as const) : ('behavior' as const),
      workspace: workspace.folder,
      skills: scene.skills.map((skill) => skill.name),
      system: scene.system,
      hooked,
      effort: settings.effort,
      onAnswer: (): void => preflight.pass(),
    };
    const seconds = own.timeoutSeconds ?? settings.timeout ?? DEFAULT_TIMEOUT_SECONDS;
    const late = new TrialError('timeout', `${planned.column.agent.name} did not finish within ${seconds} s.`);
    await this.resources.prepare(planned.column.agent);
    await preflight.wait();
    let session: AgentSession | undefined;
    try {
      const opened = await AgentSession.open(request, this.context, this.resources);
      session = opened;
      return await withDeadline(seconds, this.context.signal, late, async (signal) => {
        if (own.conversation) return this.converse(job, own.conversation, opened, trial, judge, signal);
        await opened.say({ prompt: openingPrompt(own.prompt, job), signal }, observation);
        return undefined;
      });
    } finally {
      preflight.pass();
      await session?.close();
    }
  }

  private async converse(
    job: Job,
    conversation: NonNullable<Case['conversation']>,
    session: AgentSession,
    { workspace, hooked }: Performed,
    judge: Model | undefined,
    signal: AbortSignal,
  ): Promise<Talk> {
    const { converse } = await import('../conversation/converse.js');
    const { observation, planned } = job;
    const grading = { ...this.graders.gradingIn(workspace.folder, judge, hooked), signal };
    const {
      judgeUsage,
      transcript: _,
      ...talk
    } = await converse(conversation, {
      say(text, signal, onActivity) {
        const prompt = observation.transcript.steps.length === 0 ? openingPrompt(text, job) : text;
        return session.say({ prompt, signal }, observation, onActivity);
      },
      grade: async (checks, transcript) =>
        grade(checks, await workspace.evidence(planned.case.prompt, transcript), grading),
      persona: judge,
      redact: this.context.redact,
      signal,
      verbose: (text) => this.context.tell('conversation', `${planned.facts.id}: ${text}`),
    });
    return { ...talk, usage: judgeUsage };
  }

  private async assess(job: Job, { workspace, hooked, talk }: Performed, judge?: Model): Promise<Findings> {
    const { observation, scene } = job;
    const own = hooked?.case ?? job.planned.case;
    const { changed, ...work } = await workspace.work();
    const evidence = await workspace.evidence(openingPrompt(own.prompt, job), observation.transcript);
    const grading = this.graders.gradingIn(workspace.folder, judge, hooked);
    const grades: Grades[] = talk ? [talk] : [];
    if (!talk?.error) {
      grades.push(await grade(own.checks, evidence, grading));
      if (hooked) grades.push(await hooked.check(evidence, grading));
    }
    const checks = grades.flatMap((each) => each.checks);
    const outcome = outcomeOfChecks(checks);
    const [skill] = scene.skills;
    const unsettled = checks.find((check) => check.outcome === 'errored');
    const kind = unsettled?.kind === 'hook' ? 'hook' : 'judge';
    const error = talk?.error ?? new TrialError(kind, unsettled?.reason ?? 'A check could not be decided.');
    const result = {
      outcome,
      checks,
      error: outcome === 'errored' ? { kind: error.kind, message: error.message } : undefined,
      skillLoaded:
        skill && job.planned.column.agent.skillsFolder ? wasLoaded(skill, observation.transcript) : undefined,
      conversation: talk?.conversation,
      files: changed.slice(0, MAX_LISTED_FILES),
    };
    return { ...observation.findings(result, grades.map((each) => each.usage).reduce(addUsage, NO_USAGE)), ...work };
  }
}
