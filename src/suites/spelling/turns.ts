// Conversations as other tools write them.
import { isObject } from '../../basics/json.js';
import { meaningOf } from './meanings.js';

const isSentences = (value: unknown): boolean =>
  [value].flat().every((each) => typeof each === 'string' && /\s/.test(each));

/** A turn in our own keys. Undefined if it is not the user's, or has more than a message and sentences about the reply. */
export function respellTurn(turn: unknown): string | { user: string; expect: unknown[] } | undefined {
  if (!isObject(turn)) return typeof turn === 'string' ? turn : undefined;
  const said: string[] = [];
  const expect: unknown[] = [];
  for (const [key, value] of Object.entries(turn)) {
    const meaning = meaningOf(key, {});
    if (typeof value === 'string' && (meaning === 'prompt' || (turn.role === 'user' && /^(?:content|text)$/.test(key))))
      said.push(value);
    else if (/^(?:assertions|expected|expected_output)$/.test(meaning ?? '') && isSentences(value)) expect.push(value);
    else if (key === 'role' ? value !== 'user' : meaning !== 'note' && typeof value !== 'number') return undefined;
  }
  const [user, other] = said;
  if (user === undefined || other !== undefined) return undefined;
  return expect.length > 0 ? { user, expect: expect.flat() } : user;
}
