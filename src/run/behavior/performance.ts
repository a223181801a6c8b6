import type { Reply } from '../../agents/agent.js';
import { type ServerTime, withDeadline } from '../../basics/deadline.js';
import type { Grades, Grading } from '../../grade/evidence.js';
import { grade } from '../../grade/grade.js';
import { type Trial, TrialError } from '../../record/trial.js';
import type { Case } from '../../suites/case.js';
import type { Conversation } from '../../suites/conversation.js';
import { AgentSession } from '../agent-session.js';
import type { HookedTrial } from '../hooks/hooks.js';
import type { Job, RunContext } from '../job.js';
import type { Preflight } from '../preflight.js';
import type { Resources } from '../resources.js';
import type { TrialWorkspace } from '../staging/trial-workspace.js';
import { openingPrompt } from './prompt.js';

const DEFAULT_TIMEOUT_SECONDS = 600;

/** What a conversation has graded by the time that it ends. */
export interface Talk extends Grades {
  conversation?: Trial['conversation'];
  error?: TrialError;
}

/** A behavior trial whose workspace is staged. */
export interface StagedTrial {
  job: Job;
  /** With its hooks' values filled in. */
  case: Case;
  workspace: TrialWorkspace;
  grading: Grading;
  hooked?: HookedTrial;
}

type Say = (prompt: string, signal: AbortSignal, onActivity?: () => void) => Promise<Reply>;

async function talk(
  conversation: Conversation,
  { job, workspace, grading }: StagedTrial,
  say: Say,
  { signal, redact, tell }: RunContext,
  excused: ServerTime,
): Promise<Talk> {
  const { converse } = await import('../../conversation/converse.js');
  const { observation, planned } = job;
  const { judgeUsage, checks, error, ...findings } = await converse(conversation, {
    say(text, signal, onActivity) {
      const prompt = observation.transcript.steps.length === 0 ? openingPrompt(text, job) : text;
      return say(prompt, signal, onActivity);
    },
    grade: async (checks, transcript) =>
      grade(checks, await workspace.evidence(planned.case.prompt, transcript), grading),
    persona: grading.judge,
    excused,
    redact,
    signal,
    verbose: (text) => tell('conversation', `${planned.facts.id}: ${text}`),
  });
  return { checks, error, conversation: findings.conversation, usage: judgeUsage };
}

/** Lets the agent do the case in a process of its own, which has ended when this settles. */
export async function perform(
  trial: StagedTrial,
  preflight: Preflight,
  context: RunContext,
  resources: Resources,
): Promise<Talk | undefined> {
  const { job, case: own, workspace, hooked } = trial;
  const {
    planned: { column },
    scene,
    observation,
  } = job;
  const { effort, timeout } = context.settings;
  const request = {
    column,
    mode: own.system ? ('answer' as const) : ('behavior' as const),
    workspace: workspace.folder,
    skills: scene.skills.map((skill) => skill.name),
    system: scene.system,
    hooked,
    effort,
    onAnswer: (): void => preflight.pass(),
  };
  const seconds = own.timeoutSeconds ?? timeout ?? DEFAULT_TIMEOUT_SECONDS;
  const late = new TrialError('timeout', `${column.agent.name} did not finish within ${seconds} s.`);
  // The agent starts up while the preflight is still out, and the wait for that is no part of the trial's time.
  const session = await AgentSession.open(request, context, resources);
  // Only the agent's own time counts, or a slow judge in a conversation would be the agent's time-out.
  const excused = column.selfHosted && resources.serverTime;
  let excusedMs = 0;
  const say: Say = async (prompt, outer, onActivity) => {
    const left = Math.max(0, seconds - (observation.durationMs - excusedMs) / 1000);
    const before = excused?.elapsedMs() ?? 0;
    const turn = (signal: AbortSignal): ReturnType<Say> => session.say({ prompt, signal }, observation, onActivity);
    const reply = await withDeadline(left, outer, late, turn, excused);
    excusedMs += (excused?.elapsedMs() ?? 0) - before;
    return reply;
  };
  try {
    await preflight.wait();
    if (own.conversation) return await talk(own.conversation, trial, say, context, resources.serverTime);
    await say(openingPrompt(own.prompt, job), context.signal);
    return undefined;
  } finally {
    preflight.pass();
    await session.close();
  }
}
