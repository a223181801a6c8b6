import type { Reply } from '../../agents/agent.js';
import { withDeadline } from '../../basics/deadline.js';
import { grade } from '../../grade/grade.js';
import { TrialError } from '../../record/trial.js';
import type { TrialTools } from '../../tools/tools.js';
import { withAgentDeadline } from '../agent-deadline.js';
import { AgentSession } from '../agent-session.js';
import type { Resources } from '../resources.js';
import type { TrialWorkspace } from '../staging/trial-workspace.js';
import type { ActiveTrial } from '../trial-runner.js';
import { openingPrompt } from './prompt.js';

const DEFAULT_TIMEOUT_SECONDS = 600;
/** Claude Code gives the hooks for a session's end a minute at most. */
const FINISH_SECONDS = 65;

/** Gives the agent the case's prompt or conversation, in a process of its own that has ended when this settles. */
export async function runAgent(
  trial: ActiveTrial,
  workspace: TrialWorkspace,
  tools: TrialTools,
  resources: Resources,
): Promise<void> {
  const { planned, inputs, log } = trial;
  const { column } = planned;
  const { case: own, grading } = workspace;
  const { settings, signal, redact, tell } = resources.context;
  const preflight = resources.preflightOf(column);
  const seconds = own.timeoutSeconds ?? settings.timeout ?? DEFAULT_TIMEOUT_SECONDS;
  const late = new TrialError('timeout', `${column.agent.name} did not finish within ${seconds} s.`);
  // The agent starts up while it waits for the preflight, and that wait is no part of the trial's time.
  const session = await AgentSession.open(resources, {
    column,
    mode: own.system ? 'answer' : 'behavior',
    workspace: workspace.folder,
    skills: inputs.skills.map((skill) => skill.name),
    ...workspace.installed.session,
    system: inputs.system,
    tools,
    serversHome: tools.home,
    effort: column.effort,
    converses: own.conversation !== undefined,
    onAnswer: () => preflight.pass(),
  });
  // Only the agent's own time counts, or a slow judge in a conversation would be the agent's time-out.
  const serverTime = column.selfHosted && resources.serverTime;
  let excusedMs = 0;
  const say = async (text: string, outer: AbortSignal, onActivity?: () => void): Promise<Reply> => {
    const prompt = log.transcript.steps.length === 0 ? openingPrompt(text, trial, workspace.installed) : text;
    const left = Math.max(0, seconds - (log.durationMs - excusedMs) / 1000);
    const [since, before] = [performance.now(), serverTime?.elapsedMs() ?? 0];
    const reply = await withAgentDeadline({ seconds: left, signal: outer, late, log, serverTime }, (signal) =>
      session.say({ prompt, signal }, log, onActivity),
    );
    excusedMs += serverTime ? serverTime.elapsedMs() - before : log.delays.lostMs(left * 1000, { since });
    return reply;
  };
  const talk = async (): Promise<void> => {
    if (!own.conversation) return void (await say(own.prompt, signal));
    const { converse } = await import('../../conversation/converse.js');
    const { judge } = grading;
    log.conversation = await converse(own.conversation, {
      say,
      grade: async (checks, transcript) =>
        grade(checks, await workspace.evidence(planned.case.prompt, transcript), grading),
      persona: judge && {
        id: judge.id,
        ask: (question, inner) => judge.ask({ ...question, delays: log.delays }, inner),
      },
      excused: resources.serverTime,
      refersTo: grading.refersTo,
      redact,
      signal,
      verbose: (text) => tell('conversation', `${planned.facts.id}: ${text}`),
    });
  };
  try {
    await preflight.wait();
    await talk();
    log.failedHooks = await withDeadline(FINISH_SECONDS, signal, late, (inner) => session.finish(inner));
    // A run that stopped meanwhile has cut the last hooks short.
    signal.throwIfAborted();
  } finally {
    preflight.pass();
    await session.close();
  }
}
