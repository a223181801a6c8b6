import { isObject } from '../../../basics/json.js';
import type { Case } from '../../case.js';
import type { Source } from '../../source.js';

/** One message is a prompt, and several are a conversation that goes on whatever the replies. */
export function scriptOf(messages: string[]): Partial<Pick<Case, 'prompt' | 'conversation'>> {
  const turns = messages.map((user) => ({ user, expect: [] }));
  return {
    prompt: messages[0],
    ...(turns.length > 1 && { conversation: { kind: 'scripted', turns, stopOnFailure: false } }),
  };
}

/** A rubric's sentences. YAML reads `- Names the cause: a race` as an object with one key. */
export function sentencesAt(list: Source): string[] {
  return list.items().map(({ value }) => {
    const parts = isObject(value) ? Object.entries(value) : [];
    const written = parts.map(([key, rest]) => `${key}: ${typeof rest === 'string' ? rest : JSON.stringify(rest)}`);
    return (isObject(value) ? written.join('; ') : String(value)).trim();
  });
}
