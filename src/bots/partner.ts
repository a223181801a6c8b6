// A bot as the other side of a simulation. It sends no "your turn" message, so a pause ends its turn.
import { equals } from '../conversation/calls.js';
import { type ConversationLog, replyOf } from '../conversation/conversation-log.js';
import type { Partner } from '../conversation/simulation.js';
import type { Call } from './call.js';

export interface Pauses {
  /** For the bot to begin a greeting, before the user speaks first. */
  greetingMs: number;
  /** After its last message, before its reply counts as whole. */
  replyMs: number;
  /** The same while a call is running, whose result it is likely to speak of. */
  callMs: number;
}

const POLL_MS = 50;

/** Resolves once the bot has spoken and then paused, or has ended the call. */
async function awaitReply(
  call: Call,
  log: ConversationLog,
  pauses: Pauses,
  signal: AbortSignal,
  onActivity: () => void,
): Promise<void> {
  const { listener } = call;
  let lastAt = performance.now();
  call.onActivity = () => {
    lastAt = performance.now();
    onActivity();
  };
  const isOver = (): boolean => {
    const spoken = !listener.writing && !listener.speaking && replyOf(log.exchanges.at(-1)?.steps ?? []) !== '';
    const transcribing = listener.transcribing.size > 0;
    // Our own waiting is not the bot's silence.
    if (spoken || transcribing) onActivity();
    const pauseMs = listener.calling.size > 0 ? pauses.callMs : pauses.replyMs;
    return spoken && !transcribing && performance.now() - lastAt >= pauseMs;
  };
  try {
    while (!(await listener.events.until(isOver, performance.now() + POLL_MS, signal)));
  } catch (error) {
    // A bot may end the call, but it is an error to do so before the user has spoken.
    if (error !== call.hangUp || !call.hangUp?.orderly || log.exchanges.at(-1)?.user === undefined) throw error;
    await Promise.all(listener.transcribing);
  }
}

export function botPartner(call: Call, log: ConversationLog, pauses: Pauses): Partner {
  const { listener } = call;
  return {
    meets: equals,

    async greet(signal, onActivity) {
      const begun = (): boolean => {
        onActivity();
        return listener.events.lastSeen.has('llm_started') || listener.firstWordAt !== undefined;
      };
      const deadline = performance.now() + pauses.greetingMs;
      while (!begun() && performance.now() < deadline)
        await listener.events.until(begun, performance.now() + POLL_MS, signal);
      if (!begun()) return;
      log.begin();
      await awaitReply(call, log, pauses, signal, onActivity);
    },

    async reply(text, signal, onActivity) {
      const synthesising = setInterval(onActivity, POLL_MS);
      const send = await call.prepare({ user: text }, signal).finally(() => clearInterval(synthesising));
      if (call.hangUp?.orderly) return {};
      listener.yield();
      log.begin(text);
      send();
      const sentAt = performance.now();
      await awaitReply(call, log, pauses, signal, onActivity);
      // A user who speaks aloud is done when the bot notices it, not when the audio was handed over.
      const from = Math.max(sentAt, listener.events.lastSeen.get('user_stopped_speaking') ?? 0);
      return { latencyMs: listener.firstWordAt && Math.max(0, listener.firstWordAt - from) };
    },

    hasLeft: () => call.hangUp?.orderly ?? false,
  };
}
