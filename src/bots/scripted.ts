import { messageOfTurn, NOT_CHECKED, noteDecision, unmet } from '../conversation/script.js';
import type { ScriptedTurn } from '../suites/conversation.js';
import type { Call, CallSetting } from './call.js';
import type { Listener } from './listener.js';
import { Matcher } from './matcher.js';

const DEFAULT_WAIT_SECONDS = 60;

/** Waits until the turn is due. False if the event that it is timed from never came. */
async function awaitCue(turn: ScriptedTurn, listener: Listener, waitMs: number, signal: AbortSignal): Promise<boolean> {
  const { events } = listener;
  const deadline = performance.now() + waitMs;
  if (!turn.sendAfter) {
    // Only a turn with `send_after` talks over the bot.
    await events.until(() => listener.quiet, deadline, signal);
    return true;
  }
  const { event, delayMs } = turn.sendAfter;
  const from = event ? await events.until(() => events.lastSeen.get(event), deadline, signal) : performance.now();
  if (from === undefined) return false;
  await events.until(() => undefined, from + delayMs, signal);
  return true;
}

export async function playTurn(turn: ScriptedTurn, call: Call, setting: CallSetting, cueMs: number): Promise<void> {
  const { log, host, signal } = setting;
  const message = messageOfTurn(turn);
  const send = await call.prepare(turn, signal);
  // A later turn that only listens is about what the bot says next, not about the end of its last reply.
  const waitsOut = !message && log.exchanges.length > 0 && !call.listener.quiet;
  const due = await awaitCue(turn, call.listener, message || waitsOut ? cueMs : 0, signal);
  if (waitsOut) call.listener.events.discard();
  if (message && due) call.listener.yield();
  log.begin(message, due);
  if (!due) {
    const text = `${turn.sendAfter?.event} comes, for the turn to be sent after it`;
    const decision = unmet('send_after_timeout', `It did not come within ${cueMs / 1000} s.`);
    return log.note({ kind: 'send_after', text, ...decision, turn: log.exchanges.length });
  }
  send();
  const matcher = new Matcher(call.listener, setting);
  const defaultMs = (host.settings.timeout ?? DEFAULT_WAIT_SECONDS) * 1000;
  for (const each of turn.expect) {
    noteDecision(log, each, matcher.missedEvent ? NOT_CHECKED : await matcher.match(each, each.withinMs ?? defaultMs));
  }
}
