import type { Problem } from '../basics/problem.js';
import type { CaseFacts } from './case-result.js';
import type { RunRecord } from './run-record.js';
import type { Arm, Stage, Trial } from './trial.js';
import type { Usage } from './usage.js';

/** What a run is expected to take. */
export interface Forecast {
  cases: number;
  /** The planned ones. */
  trials: number;
  /** The follow-up trials that a harmless change is likely to add. `tokens` and `costUsd` include them. */
  followUps?: number;
  /** Of `trials`, those that the result cache holds. They add no tokens. */
  cached: number;
  tokens: number;
  /** Null where a price is unknown. */
  costUsd: number | null;
  /** Present where the run is likely to reach its cap: a few sentences that say what would fit. */
  overCap?: string;
  /** Each as "agent / model". */
  columns: string[];
  /** Whether the model is the built-in offline one. */
  estimate: boolean;
  skills: { name: string; path: string; why: string }[];
}

/** What a run tells its reporters. `case` is an index into the `planned` event's cases. */
export type RunEvent =
  | { type: 'planned'; cases: CaseFacts[]; forecast: Forecast; problems: Problem[] }
  | { type: 'trial-started'; case: number; arm: Arm; stage: Stage; index: number }
  /** `variant` says what an experiment changed for this trial. */
  | { type: 'trial-finished'; case: number; trial: Trial; spent: Usage; variant?: string }
  /** `conversation` follows a conversation line by line, under `--verbose`. */
  | { type: 'message'; level: 'debug' | 'info' | 'warning' | 'conversation'; text: string }
  | { type: 'finished'; record: RunRecord; output: string };

/** Called with every event, in order. If it throws, the run goes on. */
export type Reporter = (event: RunEvent) => void;

export function broadcast(reporters: readonly Reporter[]): Reporter {
  return (event) => {
    for (const reporter of reporters) {
      try {
        // The gate has yet to read what the earlier events hold.
        const own = event.type === 'finished' ? event : structuredClone(event);
        // One that is async fails later.
        Promise.resolve(reporter(own)).catch(() => {});
      } catch {
        // A reporter's fault must not cost the results.
      }
    }
  };
}
