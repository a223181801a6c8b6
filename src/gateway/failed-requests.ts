import { createHash } from 'node:crypto';
import type { TrialError } from '../record/trial.js';

/** Where each vendor's API keeps the words of a message. */
const HOLDS_TEXT = ['content', 'parts', 'text'];

function textsIn(value: unknown): string[] {
  if (typeof value !== 'object' || value === null) return typeof value === 'string' ? [value] : [];
  const inner = Array.isArray(value) ? value : HOLDS_TEXT.map((key) => (value as Record<string, unknown>)[key]);
  return inner.flatMap(textsIn);
}

/** Tells an agent's conversation from its subagents', by the messages that come before the model's first. */
export function threadOf(opening: unknown[]): string {
  return createHash('sha256').update(textsIn(opening).join('\n')).digest('hex');
}

/**
 * The requests of one turn that failed and were never answered. An agent carries on after a subagent's failure, so
 * only an answer in the same thread makes up for one.
 */
export class FailedRequests {
  private readonly open = new Map<string, { error: TrialError; rejected: boolean }>();
  private readonly known = new Set<string>();

  /** `rejected` is for a request that the client may correct. */
  add(thread: string, error: TrialError, rejected = false): void {
    this.open.set(thread, { error, rejected });
    this.known.add(thread);
  }

  answered(thread: string): void {
    // A correction may change how the thread opens, as when its history is shortened.
    if (!this.known.has(thread)) for (const [other, { rejected }] of this.open) if (rejected) this.open.delete(other);
    this.known.add(thread);
    this.open.delete(thread);
  }

  get error(): TrialError | undefined {
    return [...this.open.values()][0]?.error;
  }
}
