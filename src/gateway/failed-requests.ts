import { createHash } from 'node:crypto';
import type { TrialError } from '../record/trial.js';

/** Where each vendor's API keeps the words of a message. */
const HOLDS_TEXT = ['content', 'parts', 'text'];

function textsIn(value: unknown): string[] {
  if (typeof value !== 'object' || value === null) return typeof value === 'string' ? [value] : [];
  const inner = Array.isArray(value) ? value : HOLDS_TEXT.map((key) => (value as Record<string, unknown>)[key]);
  return inner.flatMap(textsIn);
}

/** Where a request stands in the conversation of an agent or a subagent. */
export interface Thread {
  id: string;
  /** How often the model has spoken in it. */
  replies: number;
}

/** Conversations are told apart by the messages that come before the model's first. */
export function threadIdOf(opening: unknown[]): string {
  return createHash('sha256').update(textsIn(opening).join('\n')).digest('hex');
}

/**
 * The requests of one turn that failed and were never answered. Only the same request, asked again, makes up for one:
 * an agent also carries on after a subagent's failure, and from the half of a reply that it got.
 */
export class FailedRequests {
  private open: { thread: Thread; error: TrialError; rejected: boolean }[] = [];
  private readonly known = new Set<string>();

  /** `rejected` is for a request that the client may correct. */
  add(thread: Thread, error: TrialError, rejected = false): void {
    this.open.push({ thread, error, rejected });
    this.known.add(thread.id);
  }

  answered({ id, replies }: Thread): void {
    // A correction may change how the thread opens, as when its history is shortened.
    const isNew = !this.known.has(id);
    this.known.add(id);
    this.open = this.open.filter(({ thread, rejected }) =>
      rejected ? thread.id !== id && !isNew : thread.id !== id || thread.replies < replies,
    );
  }

  get error(): TrialError | undefined {
    return this.open.at(-1)?.error;
  }
}
