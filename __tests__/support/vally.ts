// Gives the same trial to Vally's own graders and to ours. Vally is installed from npm on demand.
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { stringify } from 'yaml';
import { toolCall } from '../../src/agents/claude-code/events.js';
import { installAgent } from '../../src/agents/install.js';
import { serverCall } from '../../src/agents/server-tools.js';
import type { Step } from '../../src/agents/transcript.js';
import { grade } from '../../src/grade/grade.js';
import { outcomeOfChecks } from '../../src/record/trial.js';
import { NO_USAGE } from '../../src/record/usage.js';
import { difference, snapshot, stage } from '../../src/run/staging/workspace.js';
import { startDiff } from '../../src/run/staging/workspace-diff.js';
import type { Case } from '../../src/suites/case.js';
import { gradingWith, judgeModel } from '../grade/trial.js';
import { judge } from '../servers/judge.js';
import { loadFile } from '../suites/load.js';
import { type Files, folder, writeFiles } from './folders.js';
import { AGENTS } from './paths.js';

const VALLY = {
  name: '@microsoft/vally',
  version: '0.19.0',
  command: 'vally',
  locate: (modules: string) => join(modules, '@microsoft/vally/dist/index.js'),
};

export async function installVally() {
  const { file } = await installAgent(VALLY, { ...process.env, SKILL_EVALS_AGENTS: AGENTS }, console.log);
  // Vally asks for Node 22, of which its graders use only this.
  Object.assign(Set.prototype, {
    intersection:
      Reflect.get(Set.prototype, 'intersection') ??
      function (this: Set<unknown>, other: Set<unknown>) {
        return new Set([...this].filter((each) => other.has(each)));
      },
  });
  const load = (path: string) => import(/* @vite-ignore */ pathToFileURL(join(file, '..', path)).href);
  return { ...(await load('index.js')), ...(await load('graders/static/workspace-diff.js')) };
}

/** A call goes by Copilot's names. */
export type Action =
  { say: string } | { user: string } | { tool: string; args: Record<string, string>; result: string };

export interface Happening {
  actions: Action[];
  seeded: Files;
  made: Files;
  tokens: number;
  seconds: number;
  /** What both judges give, from 1 to 5. */
  score: number;
}

/** Our graders get each call as Claude Code makes it, so that the mapping of names is compared too. */
function stepOf(action: Action): Step {
  if ('say' in action) return { kind: 'assistant', text: action.say };
  if ('user' in action) return { kind: 'user', text: action.user };
  const { tool, args, result: output } = action;
  const { path, file_text: content, ...rest } = args;
  const native = { bash: 'Bash', view: 'Read', create: 'Write', edit: 'Edit', grep: 'Grep', skill: 'Skill' }[tool];
  const given = { ...(path && { file_path: path }), ...(content && { content }), ...rest };
  const [, server, own] = /^(.+)-(.+)$/.exec(tool) ?? [];
  const call = native
    ? toolCall(native, given)
    : own
      ? serverCall(server, own, `mcp__${server}__${own}`, args)
      : toolCall(tool, args);
  return { kind: 'tool', ...call, output };
}

function eventsOf(actions: Action[]) {
  let turn = -1;
  return actions.flatMap((action, index) => {
    if ('user' in action) return [{ type: 'user_message', turn: ++turn, data: { content: action.user } }];
    const call = 'tool' in action && { toolName: action.tool, toolCallId: `call-${index}` };
    const events =
      'say' in action
        ? [{ type: 'assistant_message', data: { content: action.say } }]
        : [
            { type: 'tool_call', data: { ...call, arguments: action.args } },
            { type: 'tool_result', data: { ...call, success: true, result: action.result } },
            ...(action.tool === 'skill' ? [{ type: 'skill_activation', data: { name: action.args.skill } }] : []),
          ];
    const step = { data: { turnId: `step-${index}` } };
    return [{ type: 'turn_start', ...step }, ...events, { type: 'turn_end', ...step }].map((each) => ({
      ...each,
      turn,
    }));
  });
}

/** Reads stimuli with our reader. */
export async function ourCases(stimuli: object[], scoring?: object): Promise<Case[]> {
  const named = stimuli.map((each, index) => ({ ...each, name: `stimulus-${index}` }));
  const text = stringify({ name: 'compared', scoring, stimuli: named }, { aliasDuplicateObjects: false });
  return (await loadFile(text, 'eval.yaml')).cases;
}

/** Stages what happened, and gives a function that grades one stimulus both ways. */
export async function bothGraders(vally, { actions, seeded, made, tokens, seconds, score }: Happening) {
  const [workspace, gitFolder] = [folder(seeded), join(folder(), 'git')];
  const before = await snapshot(workspace);
  const differ = await startDiff(workspace, [...before.files.keys()], folder());
  const baseline = await vally.captureWorkspaceBaseline(workspace, gitFolder);
  writeFiles(workspace, made);
  const changes = difference(before, await snapshot(workspace));
  const answer = actions.flatMap((action) => ('say' in action ? action.say : [])).at(-1) ?? '';
  const events = eventsOf(actions);
  const metrics = vally.computeMetrics(events);
  Object.assign(metrics, { wallTimeMs: seconds * 1000, tokenUsage: { ...metrics.tokenUsage, totalTokens: tokens } });
  const trajectory = {
    id: 'trial',
    events,
    metrics,
    output: answer,
    workDir: workspace,
    metadata: {},
    diff: await vally.computeWorkspaceDiff(gitFolder, workspace, baseline),
  };
  const registry = vally.createDefaultGraderRegistry({
    supportsWorkspaceDelivery: true,
    judge: async () => ({
      args: { overall_score: score, overall_reasoning: 'Scripted.', rubric_scores: [] },
      latencyMs: 0,
      remindersUsed: 0,
    }),
  });
  const usage = { ...NO_USAGE, requests: metrics.turnCount, input: tokens };
  const transcript = { steps: actions.map(stepOf), answer };
  const evidence = { prompt: '', transcript, workspace, ...changes, skillTexts: [], usage, durationMs: seconds * 1000 };
  const diff = await differ(changes);
  const model = judgeModel((request) => judge(request, () => score));

  return async (stimulus, { checks, scripts = [] }: Case, scoring?: { threshold?: number; weights?: object }) => {
    const files = scripts.length > 0 ? folder() : '';
    if (files)
      await stage(
        files,
        scripts.flatMap((seed) => (seed.kind === 'text' ? seed : [])),
      );
    const runCommand = async (command: string, { input = '' } = {}) => {
      const env = { PATH: process.env.PATH, SKILL_EVALS_FILES: files, TMPDIR: files };
      const { status, stdout, stderr } = spawnSync('sh', ['-c', command], {
        cwd: workspace,
        env,
        input,
        encoding: 'utf8',
      });
      return { code: status, output: stdout + stderr, streams: { stdout, stderr } };
    };
    const results = (await grade(checks, evidence, gradingWith({ runCommand, diff, judge: model }))).checks;
    const options = { registry, stimulus, weights: scoring?.weights };
    const theirs = await vally.gradeTrajectory({ ...trajectory, stimulus }, stimulus.graders, options);
    const passed = vally.resolveGradePass(theirs, scoring?.threshold);
    const hasScore = scoring?.threshold !== undefined;
    return {
      ours: { outcome: outcomeOfChecks(results), score: hasScore ? Number(results[0].value) : undefined },
      theirs: {
        outcome: vally.hasGraderError(theirs) ? 'errored' : passed ? 'passed' : 'failed',
        score: hasScore ? Number(theirs.score.toFixed(4)) : undefined,
      },
      why: JSON.stringify({ graders: stimulus.graders, scoring, actions, made, results, theirs: theirs.details }),
    };
  };
}
