import pLimit, { type LimitFunction } from 'p-limit';
import { namingOf } from '../../agents/skill-names.js';
import { digestOf } from '../../basics/digest.js';
import { kept } from '../../basics/memoize.js';
import { removeFolder } from '../../files/remove-folder.js';
import { grade } from '../../grade/grade.js';
import { readsDiff } from '../../grade/needs.js';
import { commandsChosen, refusalOf, wasLoaded, withoutSkillChecks } from '../../grade/skill-loading.js';
import { mayBeJudged } from '../../plan/plan.js';
import { NO_USAGE } from '../../record/usage.js';
import type { TrialTools } from '../../tools/tools.js';
import { type HookedTrial, type Hooks, openHooks } from '../hooks/hooks.js';
import type { Resources } from '../resources.js';
import { type CodeTree, codeInCheckout, stageCode } from '../staging/code-tree.js';
import { install } from '../staging/install.js';
import { checkRequirements, setUp } from '../staging/set-up.js';
import { TrialWorkspace } from '../staging/trial-workspace.js';
import { restore } from '../staging/workspace.js';
import { gradedResult, type TrialResult } from '../trial-result.js';
import type { ActiveTrial, TrialRunner } from '../trial-runner.js';
import { openTools } from '../trial-tools.js';
import { checkDigestsOf } from './check-digests.js';
import { openingPrompt } from './prompt.js';
import { runAgent } from './run-agent.js';

const MAX_LISTED_FILES = 200;

/** The hooks' process can write only in `scratch`, so the suite's workspaces are made there. */
type SuiteHooks = { hooks: Hooks; scratch: string };

/** What a trial has opened so far, and must end however it goes. */
type Opened = { hooked?: HookedTrial; tools?: TrialTools };

/** Runs behavior trials, each in a fresh workspace. Grading is outside `limit`, so it overlaps the next trial. */
export class BehaviorRunner implements TrialRunner {
  /** By the suite's path: its arms, and the base's version of it, may share what the hooks set up. */
  private readonly limits = new Map<string, LimitFunction>();
  private readonly hooks = new Map<string, Promise<SuiteHooks>>();
  private readonly codeTrees = new Map<string, Promise<CodeTree>>();

  constructor(
    private readonly resources: Resources,
    private readonly limit: LimitFunction,
    /** Whether the change touches a path, where there is a base. */
    private readonly touches?: (path: string) => boolean,
  ) {}

  /** Stages a workspace, lets the agent work in it, grades that and tears down. */
  run(trial: ActiveTrial): Promise<TrialResult> {
    const { suite } = trial.planned;
    const { signal } = this.resources.context;
    if (trial.regrade) resumeLog(trial, trial.regrade);
    const limit = kept(this.limits, suite.path, () => pLimit(suite.concurrency ?? (suite.hooks ? 1 : Infinity)));
    return limit(async () => {
      signal.throwIfAborted();
      const scratch = (await this.hooksOf(trial))?.scratch;
      let parent: string | undefined;
      let aside: string | undefined;
      let workspace: TrialWorkspace | undefined;
      const opened: Opened = {};
      // Nothing waits on the disk before this, so that trials start in the order in which they were asked for.
      const worked = this.limit(async () => {
        signal.throwIfAborted();
        trial.started?.();
        // With no sandbox, what an agent puts beside its workspace must not reach the next trial.
        parent = await this.resources.folder('trial', scratch);
        const folder = await this.resources.folder('workspace', parent);
        const { tools, ...staged } = await this.stage(trial, folder, opened);
        workspace = staged.workspace;
        await setUp(this.resources, trial, folder, tools, workspace.installed);
        if (readsDiff(trial.planned.case.checks)) aside = await this.resources.folder('diff');
        await workspace.markStart(aside);
        if (trial.regrade) await restore(folder, new Map(trial.regrade.files), trial.regrade.deleted);
        else await runAgent(trial, workspace, tools, this.resources);
        tools.throwIfFailed();
        return workspace;
      });
      const [graded] = await Promise.allSettled([worked.then((done) => gradeWork(trial, done))]);
      await opened.tools?.close();
      const [tornDown] = await Promise.allSettled([opened.hooked?.teardown()]);
      if (parent) await removeFolder(parent);
      if (aside) await removeFolder(aside);
      // The trial's own failure says more than the teardown's would.
      if (graded.status === 'rejected') throw graded.reason;
      if (tornDown.status === 'rejected') throw tornDown.reason;
      return { ...graded.value, judge: workspace?.grading.judge?.reportedId };
    });
  }

  async close(): Promise<void> {
    await Promise.allSettled([...this.hooks.values()].map(async (opened) => (await opened).hooks.close()));
  }

  private async stage(
    trial: ActiveTrial,
    folder: string,
    opened: Opened,
  ): Promise<{ workspace: TrialWorkspace; tools: TrialTools }> {
    const { planned, inputs } = trial;
    const { context, graders } = this.resources;
    // Before the agent is paid for, since a judge with no key stops the run.
    const judge = mayBeJudged(planned, context.settings) ? await graders.judgeOf(planned.column) : undefined;
    await checkRequirements(this.resources, trial, folder);
    const installed = await install(this.resources, trial, folder);
    const hooked = await (await this.hooksOf(trial))?.hooks.setup(planned.case, folder);
    opened.hooked = hooked;
    const tools = await openTools(this.resources, trial, { workspace: folder, hooked, installed });
    opened.tools = tools;
    trial.log.tools ??= tools;
    const file = inputs.code.checks?.file;
    const module = file ? { ...(await this.codeTreeOf(trial, 'checks')), file } : undefined;
    const names = { ...installed.session, skills: inputs.skills.map(({ name }) => name) };
    const grading = {
      ...graders.gradingIn(folder, judge, { tools, scripts: inputs.scripts, module }),
      refersTo: namingOf(names),
    };
    return { workspace: new TrialWorkspace(trial, folder, installed, grading, hooked), tools };
  }

  private hooksOf(trial: ActiveTrial): Promise<SuiteHooks> | undefined {
    return trial.planned.suite.hooks ? kept(this.hooks, codeKey(trial), () => this.openHooks(trial)) : undefined;
  }

  private async openHooks(trial: ActiveTrial): Promise<SuiteHooks> {
    const { settings, env, signal, redact, tell } = this.resources.context;
    const [scratch, sandbox, tree] = await Promise.all([
      this.resources.folder('suite'),
      this.resources.suiteSandbox(),
      this.codeTreeOf(trial, 'hooks'),
    ]);
    const log = (line: string): void => tell('debug', line);
    const { planned, position } = trial;
    // Hooks find the installed skill by its name, which the change may have altered.
    const suite = { ...planned.suite, skill: (position.arm === 'base' && planned.baseSkill) || planned.suite.skill };
    return {
      hooks: openHooks({
        ...tree,
        file: trial.inputs.code.hooks?.file ?? '',
        suite,
        scratch,
        sandbox,
        env,
        signal,
        log,
        onVariables: redact.learn,
        timeoutSeconds: settings.timeout,
      }),
      scratch,
    };
  }

  private codeTreeOf(trial: ActiveTrial, kind: 'hooks' | 'checks'): Promise<CodeTree> {
    return kept(this.codeTrees, `${kind} ${codeKey(trial)}`, async () => {
      const { planned, inputs } = trial;
      const { root } = this.resources.context.settings;
      const skill = kind === 'hooks' && (planned.facts.former ? planned.baseSkill : planned.suite.skill);
      const folders = [inputs.code[kind]?.reach, skill ? skill.path : undefined].filter((path) => path !== undefined);
      const files = inputs.code.files(kind);
      if (!this.touches || isCheckout(trial)) return codeInCheckout(root, folders, files);
      return stageCode(await this.resources.folder('code'), folders, files, { root, touches: this.touches });
    });
  }
}

/** Whether the checkout has both the case's code and the arm's files. */
function isCheckout({ planned: { facts }, position }: ActiveTrial): boolean {
  return !facts.former && (position.arm !== 'base' || facts.sameArms === true);
}

/** Equal for the trials whose code runs among the same files. */
function codeKey(trial: ActiveTrial): string {
  const { planned, position } = trial;
  return JSON.stringify([planned.suite.path, isCheckout(trial) || [!planned.facts.former, position.arm]]);
}

function resumeLog(
  { log }: ActiveTrial,
  { trial, transcript, raw, model, effort, undescribed, tools, failedHooks = [] }: TrialResult,
): void {
  const { usage, durationMs, stderrTail } = trial.metrics;
  Object.assign(log, { transcript, raw, model, effort, usage, durationMs, stderrTail, failedHooks });
  log.undescribed = new Set(undescribed);
  log.tools = { summary: () => tools };
}

/** Grades what the agent has done by the case's checks and the suite's hooks. */
async function gradeWork(trial: ActiveTrial, workspace: TrialWorkspace): Promise<TrialResult> {
  const { log, inputs, planned } = trial;
  const { case: own, grading, hooked } = workspace;
  const { changed, ...work } = await workspace.work();
  log.work = { ...work, namesWorkspace: trial.regrade?.namesWorkspace ?? work.namesWorkspace };
  const evidence = await workspace.evidence(openingPrompt(own.prompt, trial, workspace.installed), log.transcript);
  const checks = inputs.leftOut ? withoutSkillChecks(own.checks) : own.checks;
  const diff = await workspace.diff();
  const turnsMs = log.conversation?.conversation.turns.map(({ durationMs }) => durationMs);
  const grades = log.conversation?.error ? [] : [await grade(checks, evidence, { ...grading, diff, turnsMs })];
  if (hooked && !log.conversation?.error) grades.push(await hooked.check(evidence, grading));
  const skill = planned.column.agent.skillsFolder ? inputs.subject : undefined;
  if (skill) grades.unshift({ checks: refusalOf(skill, own.trigger, log.transcript), usage: NO_USAGE });
  const skillLoaded = skill && wasLoaded(skill, log.transcript);
  const strayed = [
    ...(inputs.bystanders ?? []).filter((each) => wasLoaded(each, log.transcript)).map(({ name }) => name),
    ...commandsChosen(inputs.unnamedCommands ?? [], log.transcript),
  ];
  const alsoLoaded = strayed.length > 0 ? strayed : undefined;
  const isListed = changed.length + (work.deleted?.length ?? 0) <= MAX_LISTED_FILES;
  const deleted = isListed ? work.deleted : undefined;
  const removed = deleted || evidence.deleted.length === 0 ? undefined : evidence.deleted.slice(0, MAX_LISTED_FILES);
  const files = changed.slice(0, MAX_LISTED_FILES);
  const namesWorkspace = log.work.namesWorkspace || undefined;
  const sinceSetup = own.setup?.length
    ? { paths: digestOf(evidence.created, evidence.deleted), diff: diff === undefined ? undefined : digestOf(diff) }
    : undefined;
  const checkDigests = hooked || log.conversation?.error ? undefined : checkDigestsOf(checks, trial);
  const forRegrading = { deleted, removed, namesWorkspace, sinceSetup, checkDigests };
  return gradedResult(trial, grades, { skillLoaded, alsoLoaded, files, ...forRegrading });
}
