// Conversations with a coding agent, which answers each message as a whole.

import type { Reply } from '../agents/agent.js';
import type { Step } from '../agents/transcript.js';
import { callsOf } from '../agents/transcript.js';
import type { ServerTime } from '../basics/deadline.js';
import { type Decision, lateness, quote } from '../grade/decision.js';
import type { Model } from '../models/model.js';
import type { Check } from '../suites/check.js';
import type { Conversation, Expectation, ScriptedTurn } from '../suites/conversation.js';
import { callsFailure, describeMade, resembles } from './calls.js';
import { type ConversationGrading, ConversationLog, type ConversationResult, replyOf } from './conversation-log.js';
import { followScript, holdsText, judgedDecision, MET, NOT_CHECKED, noteDecision, unmet } from './script.js';
import { simulate } from './simulation.js';

interface ConversationSetting extends ConversationGrading {
  /** Sends one message on the open session. It is not called again once its signal has aborted. */
  say(prompt: string, signal: AbortSignal, onActivity: () => void): Promise<Reply>;
  /** Plays the user of a simulation, which is ungraded without one. */
  persona?: Model;
  /** Waiting for a self-hosted server does not count towards a simulation's cap on time. */
  excused?: ServerTime;
  signal: AbortSignal;
}

async function exchange(
  talk: ConversationSetting,
  log: ConversationLog,
  ...[text, ...rest]: Parameters<ConversationSetting['say']>
): Promise<number> {
  log.begin(text);
  const startedAt = performance.now();
  const { steps, answer } = await talk.say(text, ...rest);
  for (const step of steps) log.addStep(step);
  if (answer && !replyOf(steps)) log.addStep({ kind: 'assistant', text: answer });
  log.end();
  return performance.now() - startedAt;
}

function checkOf({ criterion, path, absent: negate }: Expectation): Check | undefined {
  if (path) return { kind: 'file', path, negate };
  // The judge sees the earlier turns too, since a reply may make sense only in context.
  return criterion ? { kind: 'judged', text: `After the user's last message: ${criterion}`, negate } : undefined;
}

function decide({ calls, contains, withinMs, absent }: Expectation, steps: Step[], elapsedMs: number): Decision {
  if (calls && absent) {
    const made = callsOf(steps).filter((call) => calls.some((wanted) => resembles(call, wanted)));
    return made.length > 0 ? unmet('unexpected_event', `It called ${describeMade(made)}.`) : MET;
  }
  if (calls) {
    const failure = callsFailure(calls, callsOf(steps), resembles);
    return failure ? { outcome: 'failed', ...failure } : MET;
  }
  if (contains !== undefined && holdsText(replyOf(steps), contains) === absent) {
    const reason = `The reply was ${quote(replyOf(steps))}.`;
    return unmet(absent ? 'unexpected_event' : 'text_mismatch', reason);
  }
  if (!withinMs || elapsedMs <= withinMs) return MET;
  return { ...unmet('timeout', `It took ${Math.round(elapsedMs)} ms.`), ...lateness(withinMs, elapsedMs) };
}

async function gradeTurn(turn: ScriptedTurn, log: ConversationLog, elapsedMs: number): Promise<void> {
  const checks = turn.expect.map(checkOf);
  const results = await log.grade(checks.filter((check) => check !== undefined));
  const steps = log.exchanges.at(-1)?.steps ?? [];
  for (const [index, expectation] of turn.expect.entries()) {
    const decision = checks[index] ? judgedDecision(results.shift()) : decide(expectation, steps, elapsedMs);
    if (expectation.path) decision.failure = decision.outcome === 'failed' ? 'file_mismatch' : undefined;
    noteDecision(log, expectation, decision);
  }
}

/** A late turn is cut off only where its failure ends the conversation anyway. */
async function playTurn(
  turn: ScriptedTurn,
  talk: ConversationSetting,
  log: ConversationLog,
  cutOff: boolean,
): Promise<void> {
  const limitMs = Math.min(...turn.expect.map((each) => each.withinMs ?? Infinity));
  const late = new AbortController();
  const timer = cutOff && limitMs < Infinity ? setTimeout(() => late.abort(), limitMs) : undefined;
  const elapsedMs = await exchange(talk, log, turn.user ?? '', AbortSignal.any([talk.signal, late.signal]), () => {})
    .catch((error: unknown) => {
      if (talk.signal.aborted || !late.signal.aborted) throw error;
    })
    .finally(() => clearTimeout(timer));
  if (elapsedMs !== undefined) return gradeTurn(turn, log, elapsedMs);
  for (const each of turn.expect) {
    const missed = { ...unmet('timeout', `No reply came in ${limitMs} ms.`), ...lateness(limitMs) };
    noteDecision(log, each, each.withinMs === limitMs ? missed : NOT_CHECKED);
  }
}

/** Rejects with `SetupError`, and on abort. A `TrialError` is in the result, with all that came before it. */
export async function converse(conversation: Conversation, talk: ConversationSetting): Promise<ConversationResult> {
  const { persona, signal, excused } = talk;
  const log = new ConversationLog(talk);
  if (conversation.kind === 'scripted') {
    const play = (turn: ScriptedTurn): Promise<void> => playTurn(turn, talk, log, conversation.stopOnFailure);
    return followScript(conversation, log, play, signal);
  }
  const reply = async (...message: Parameters<ConversationSetting['say']>): Promise<{ latencyMs: number }> => ({
    latencyMs: await exchange(talk, log, ...message),
  });
  return simulate(conversation, { partner: { reply, meets: resembles }, persona, log, signal, excused });
}
