import pLimit, { type LimitFunction } from 'p-limit';
import { removeFolder } from '../../files/remove-folder.js';
import { mayBeJudged, type PlannedColumn } from '../../plan/plan.js';
import type { Suite } from '../../suites/case.js';
import type { Findings } from '../findings.js';
import type { Graders } from '../graders.js';
import { type Hooks, openHooks } from '../hooks/hooks.js';
import type { Job, RunContext } from '../job.js';
import type { Preflight } from '../preflight.js';
import type { Resources } from '../resources.js';
import { TrialWorkspace } from '../staging/trial-workspace.js';
import { restore, stage } from '../staging/workspace.js';
import { assess } from './assessment.js';
import { perform, type StagedTrial, type Talk } from './performance.js';

interface SuiteHooks {
  hooks: Hooks;
  /** The hooks' process can write only here, so the suite's workspaces are made here. */
  scratch: string;
}

/** Runs behavior trials, each in a fresh workspace. Grading takes no place in `slots`, so it overlaps the next trial. */
export class BehaviorTrials {
  private readonly limits = new Map<Suite, LimitFunction>();
  private readonly hooks = new Map<Suite, Promise<SuiteHooks>>();

  constructor(
    private readonly context: RunContext,
    private readonly resources: Resources,
    private readonly graders: Graders,
    private readonly preflightOf: (column: PlannedColumn) => Preflight,
    private readonly slots: LimitFunction,
  ) {}

  run(job: Job): Promise<Findings> {
    const preflight = this.preflightOf(job.planned.column);
    return this.inTurn(job, (trial) => perform(trial, preflight, this.context, this.resources));
  }

  /** Grades a kept trial afresh, in a workspace that is rebuilt from its seeds and the files that its agent made. */
  regrade(job: Job, kept: Findings): Promise<Findings> {
    job.observation.resume(kept);
    return this.inTurn(job, async ({ workspace }) => {
      await restore(workspace.folder, new Map(kept.files), kept.deleted);
      return undefined;
    });
  }

  async close(): Promise<void> {
    await Promise.allSettled([...this.hooks.values()].map(async (opened) => (await opened).hooks.close()));
  }

  private inTurn(job: Job, act: (trial: StagedTrial) => Promise<Talk | undefined>): Promise<Findings> {
    const { suite } = job.planned;
    const limit = this.limits.get(suite) ?? pLimit(suite.concurrency ?? (suite.hooks ? 1 : Number.POSITIVE_INFINITY));
    this.limits.set(suite, limit);
    return limit(async () => {
      this.context.signal.throwIfAborted();
      const workspace = await this.resources.folder('workspace', (await this.hooksOf(suite))?.scratch);
      return this.attempt(job, workspace, act).finally(() => removeFolder(workspace));
    });
  }

  private async attempt(
    job: Job,
    folder: string,
    act: (trial: StagedTrial) => Promise<Talk | undefined>,
  ): Promise<Findings> {
    let trial: StagedTrial | undefined;
    let findings: Findings;
    try {
      const [staged, talk] = await this.slots(async () => {
        this.context.signal.throwIfAborted();
        job.started();
        trial = await this.stage(job, folder);
        return [trial, await act(trial)] as const;
      });
      findings = await assess(staged, talk);
    } catch (error) {
      // This failure says more than the teardown's would.
      await trial?.hooked?.teardown().catch(() => {});
      throw error;
    }
    await trial?.hooked?.teardown();
    return findings;
  }

  private async stage(job: Job, folder: string): Promise<StagedTrial> {
    const { suite, column, case: own } = job.planned;
    // Before the agent is paid for, since a judge with no key stops the run.
    const judge = mayBeJudged(job.planned, this.context.settings) ? await this.graders.judgeOf(column) : undefined;
    await stage(folder, job.scene.entries());
    const hooked = await (await this.hooksOf(suite))?.hooks.setup(own, folder);
    const workspace = await TrialWorkspace.marked(folder, job);
    return {
      job,
      case: hooked?.case ?? own,
      workspace,
      hooked,
      grading: this.graders.gradingIn(folder, judge, hooked),
    };
  }

  private hooksOf(suite: Suite): Promise<SuiteHooks> | undefined {
    if (suite.hooks && !this.hooks.has(suite)) this.hooks.set(suite, this.openHooks(suite));
    return this.hooks.get(suite);
  }

  private async openHooks(suite: Suite): Promise<SuiteHooks> {
    const { settings, env, signal, tell } = this.context;
    const [scratch, sandbox] = await Promise.all([this.resources.folder('suite'), this.graders.suiteSandbox()]);
    const log = (line: string): void => tell('debug', line);
    const { root, timeout: timeoutSeconds } = settings;
    return { hooks: openHooks({ root, suite, scratch, sandbox, env, signal, log, timeoutSeconds }), scratch };
  }
}
