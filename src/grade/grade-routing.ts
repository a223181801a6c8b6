import type { CaseFacts } from '../record/case-result.js';
import type { Trial } from '../record/trial.js';

type Routing = NonNullable<Trial['routing']>;

export interface Firing {
  name: string;
  /** It is one of the catalog's skills, and not one of the agent's own. */
  ours: boolean;
}

/** `firings` are the skills that one reply called. Their order does not matter to the result. */
export function gradeRouting(
  { expect, skill }: NonNullable<CaseFacts['trigger']>,
  firings: readonly Firing[],
): Omit<Routing, 'unknown'> & { outcome: 'passed' | 'failed' } {
  const watched = firings.find(({ name, ours }) => (expect === 'none' ? ours : name === skill));
  const fired = (watched ?? firings[0])?.name ?? null;
  const others = firings.map(({ name }) => name).filter((name) => name !== fired);
  const seen = { fired, alsoFired: others.length > 0 ? others : undefined };
  if (expect !== 'fire') {
    return watched
      ? { result: 'false-trigger', outcome: 'failed', ...seen }
      : { result: 'true-negative', outcome: 'passed', ...seen };
  }
  if (watched) return { result: 'correct-trigger', outcome: 'passed', ...seen };
  return { result: fired === null ? 'missed' : 'wrong-skill', outcome: 'failed', ...seen };
}
