import pLimit, { type LimitFunction } from 'p-limit';
import { memoize } from '../../basics/memoize.js';
import { removeFolder } from '../../files/remove-folder.js';
import { grade } from '../../grade/grade.js';
import { mayBeJudged } from '../../plan/plan.js';
import type { Suite } from '../../suites/case.js';
import { type Hooks, openHooks } from '../hooks/hooks.js';
import type { Resources } from '../resources.js';
import { TrialWorkspace } from '../staging/trial-workspace.js';
import { restore, stage } from '../staging/workspace.js';
import { gradedResult, type TrialResult } from '../trial-result.js';
import type { ActiveTrial, TrialRunner } from '../trial-runner.js';
import { openingPrompt, wasLoaded } from './prompt.js';
import { runAgent } from './run-agent.js';

const MAX_LISTED_FILES = 200;

/** The hooks' process can write only in `scratch`, so the suite's workspaces are made there. */
type SuiteHooks = { hooks: Hooks; scratch: string };

/** Runs behavior trials, each in a fresh workspace. Grading is outside `limit`, so it overlaps the next trial. */
export class BehaviorRunner implements TrialRunner {
  private readonly limitOf = memoize((suite: Suite) => pLimit(suite.concurrency ?? (suite.hooks ? 1 : Infinity)));
  private readonly hooks = new Map<Suite, Promise<SuiteHooks>>();

  constructor(
    private readonly resources: Resources,
    private readonly limit: LimitFunction,
  ) {}

  /** Stages a workspace, lets the agent work in it, grades that and tears down. */
  run(trial: ActiveTrial): Promise<TrialResult> {
    const { suite } = trial.planned;
    const { signal } = this.resources.context;
    if (trial.regrade) resumeLog(trial, trial.regrade);
    return this.limitOf(suite)(async () => {
      signal.throwIfAborted();
      const folder = await this.resources.folder('workspace', (await this.hooksOf(suite))?.scratch);
      let workspace: TrialWorkspace | undefined;
      const worked = this.limit(async () => {
        signal.throwIfAborted();
        trial.started?.();
        workspace = await this.stage(trial, folder);
        if (trial.regrade) await restore(folder, new Map(trial.regrade.files), trial.regrade.deleted);
        else await runAgent(trial, workspace, this.resources);
        return workspace;
      });
      const [graded] = await Promise.allSettled([worked.then((done) => gradeWork(trial, done))]);
      const [tornDown] = await Promise.allSettled([workspace?.hooked?.teardown()]);
      await removeFolder(folder);
      // The trial's own failure says more than the teardown's would.
      if (graded.status === 'rejected') throw graded.reason;
      if (tornDown.status === 'rejected') throw tornDown.reason;
      return { ...graded.value, judge: workspace?.grading.judge?.reportedId };
    });
  }

  async close(): Promise<void> {
    await Promise.allSettled([...this.hooks.values()].map(async (opened) => (await opened).hooks.close()));
  }

  private async stage(trial: ActiveTrial, folder: string): Promise<TrialWorkspace> {
    const { planned, inputs } = trial;
    const { context, graders } = this.resources;
    // Before the agent is paid for, since a judge with no key stops the run.
    const judge = mayBeJudged(planned, context.settings) ? await graders.judgeOf(planned.column) : undefined;
    await stage(folder, inputs.files());
    const hooked = await (await this.hooksOf(planned.suite))?.hooks.setup(planned.case, folder);
    const workspace = new TrialWorkspace(trial, folder, graders.gradingIn(folder, judge, hooked), hooked);
    await workspace.markStart();
    return workspace;
  }

  private hooksOf(suite: Suite): Promise<SuiteHooks> | undefined {
    if (suite.hooks && !this.hooks.has(suite)) this.hooks.set(suite, this.openHooks(suite));
    return this.hooks.get(suite);
  }

  private async openHooks(suite: Suite): Promise<SuiteHooks> {
    const { settings, env, signal, tell } = this.resources.context;
    const [scratch, sandbox] = await Promise.all([
      this.resources.folder('suite'),
      this.resources.graders.suiteSandbox(),
    ]);
    const log = (line: string): void => tell('debug', line);
    const { root, timeout: timeoutSeconds } = settings;
    return { hooks: openHooks({ root, suite, scratch, sandbox, env, signal, log, timeoutSeconds }), scratch };
  }
}

function resumeLog({ log }: ActiveTrial, { trial, transcript, raw, model, effort, undescribed }: TrialResult): void {
  const { usage, durationMs, stderrTail } = trial.metrics;
  Object.assign(log, { transcript, raw, model, effort, usage, durationMs, stderrTail });
  log.undescribed = new Set(undescribed);
}

/** Grades what the agent has done by the case's checks and the suite's hooks. */
async function gradeWork(trial: ActiveTrial, workspace: TrialWorkspace): Promise<TrialResult> {
  const { log, inputs, planned } = trial;
  const { case: own, grading, hooked } = workspace;
  const { changed, ...work } = await workspace.work();
  log.work = work;
  const evidence = await workspace.evidence(openingPrompt(own.prompt, trial), log.transcript);
  const grades = log.conversation?.error ? [] : [await grade(own.checks, evidence, grading)];
  if (hooked && !log.conversation?.error) grades.push(await hooked.check(evidence, grading));
  const [skill] = planned.column.agent.skillsFolder ? inputs.skills : [];
  const skillLoaded = skill && wasLoaded(skill, log.transcript);
  return gradedResult(trial, grades, { skillLoaded, files: changed.slice(0, MAX_LISTED_FILES) });
}
