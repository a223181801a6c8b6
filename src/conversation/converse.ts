// Conversations with a coding agent, which answers each message as a whole.

import type { Reply } from '../agents/agent.js';
import { NO_ANSWER } from '../agents/questions.js';
import type { RefersTo } from '../agents/skill-names.js';
import type { Step } from '../agents/transcript.js';
import { callsOf } from '../agents/transcript.js';
import type { ServerTime } from '../basics/deadline.js';
import { type Decision, lateness, quote } from '../grade/decision.js';
import type { Model } from '../models/model.js';
import type { Check } from '../suites/check.js';
import type { Conversation, Expectation, Script, ScriptedTurn } from '../suites/conversation.js';
import { callsFailure, describeMade, type Meets, resembling } from './calls.js';
import { type ConversationGrading, ConversationLog, type ConversationResult, replyOf } from './conversation-log.js';
import {
  endsScript,
  followScript,
  holdsText,
  judgedDecision,
  MET,
  NOT_CHECKED,
  noteDecision,
  unmet,
} from './script.js';
import { type Partner, simulate } from './simulation.js';

interface ConversationSetting extends ConversationGrading {
  /** Sends one message on the open session. It is not called again once its signal has aborted. */
  say(prompt: string, signal: AbortSignal, onActivity: () => void): Promise<Reply>;
  /** Plays the user of a simulation, which is ungraded without one. */
  persona?: Model;
  /** Waiting for a self-hosted server does not count towards a simulation's cap on time. */
  excused?: ServerTime;
  refersTo?: RefersTo;
  signal: AbortSignal;
}

async function exchange(
  talk: ConversationSetting,
  log: ConversationLog,
  ...[text, ...rest]: Parameters<ConversationSetting['say']>
): Promise<{ latencyMs: number; awaitsAnswer?: boolean }> {
  log.begin(text);
  const startedAt = performance.now();
  const { steps, answer, awaitsAnswer } = await talk.say(text, ...rest);
  for (const step of steps) log.addStep(step);
  if (answer && !replyOf(steps)) log.addStep({ kind: 'assistant', text: answer });
  log.end();
  return { latencyMs: performance.now() - startedAt, awaitsAnswer };
}

function checkOf({ criterion, path, absent: negate }: Expectation): Check | undefined {
  if (path) return { kind: 'file', path, negate };
  // The judge sees the earlier turns too, since a reply may make sense only in context.
  return criterion ? { kind: 'judged', text: `After the user's last message: ${criterion}`, negate } : undefined;
}

function decide(
  { calls, contains, withinMs, absent }: Expectation,
  steps: Step[],
  elapsedMs: number,
  resembles: Meets,
): Decision {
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

async function gradeTurn(turn: ScriptedTurn, log: ConversationLog, elapsedMs: number, resembles: Meets): Promise<void> {
  const checks = turn.expect.map(checkOf);
  const results = await log.grade(checks.filter((check) => check !== undefined));
  const steps = log.exchanges.at(-1)?.steps ?? [];
  for (const [index, expectation] of turn.expect.entries()) {
    const decision = checks[index] ? judgedDecision(results.shift()) : decide(expectation, steps, elapsedMs, resembles);
    if (expectation.path) decision.failure = decision.outcome === 'failed' ? 'file_mismatch' : undefined;
    noteDecision(log, expectation, decision);
  }
}

/** Says whether the agent waits for an answer. A late turn is cut off only where its failure ends the conversation. */
async function playTurn(
  turn: ScriptedTurn,
  talk: ConversationSetting,
  log: ConversationLog,
  cutOff: boolean,
): Promise<boolean> {
  const limitMs = Math.min(...turn.expect.map((each) => each.withinMs ?? Infinity));
  const late = new AbortController();
  const timer = cutOff && limitMs < Infinity ? setTimeout(() => late.abort(), limitMs) : undefined;
  const done = await exchange(talk, log, turn.user ?? '', AbortSignal.any([talk.signal, late.signal]), () => {})
    .catch((error: unknown) => {
      if (talk.signal.aborted || !late.signal.aborted) throw error;
    })
    .finally(() => clearTimeout(timer));
  if (done) {
    await gradeTurn(turn, log, done.latencyMs, resembling(talk.refersTo));
    return done.awaitsAnswer === true;
  }
  for (const each of turn.expect) {
    const missed = { ...unmet('timeout', `No reply came in ${limitMs} ms.`), ...lateness(limitMs) };
    noteDecision(log, each, each.withinMs === limitMs ? missed : NOT_CHECKED);
  }
  return false;
}

/** After the last turn, a question gets the fixed answer, so that the case's other checks see finished work. */
function playScript(script: Script, talk: ConversationSetting, log: ConversationLog): Promise<ConversationResult> {
  const play = async (turn: ScriptedTurn): Promise<void> => {
    let waits = await playTurn(turn, talk, log, script.stopOnFailure);
    const played = log.exchanges.length;
    if (played < script.turns.length || endsScript(script, log.statusOf(played))) return;
    while (waits) waits = (await exchange(talk, log, NO_ANSWER, talk.signal, () => {})).awaitsAnswer === true;
  };
  return followScript(script, log, play, talk.signal);
}

/** Rejects with `SetupError`, and on abort. A `TrialError` is in the result, with all that came before it. */
export async function converse(conversation: Conversation, talk: ConversationSetting): Promise<ConversationResult> {
  const { persona, signal, excused } = talk;
  const log = new ConversationLog(talk);
  if (conversation.kind === 'scripted') return playScript(conversation, talk, log);
  const reply: Partner['reply'] = (...message) => exchange(talk, log, ...message);
  return simulate(conversation, {
    partner: { reply, meets: resembling(talk.refersTo) },
    persona,
    log,
    signal,
    excused,
  });
}
