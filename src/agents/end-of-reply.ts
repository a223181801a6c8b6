import { setTimeout as sleep } from 'node:timers/promises';
import type { SessionSetting } from './agent.js';

/** Time for an agent to report what the last part of a reply holds. */
const READING_MS = 300;

/** For an agent that starts a call while the model is still writing, and does not tell when that is over. */
export async function endOfReply({ replyEnded }: SessionSetting): Promise<void> {
  await replyEnded?.();
  await sleep(READING_MS);
}
