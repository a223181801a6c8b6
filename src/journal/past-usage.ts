import type { Mode } from '../record/case-result.js';
import { NO_USAGE, type Usage } from '../record/usage.js';
import { mean } from '../verdict/tally.js';
import type { Entry } from './past.js';
import type { JournalTokens } from './record.js';

const MOST_RUNS = 5;

/** What one trial uses. */
export interface TrialUsage {
  agent: Usage;
  judge: Usage;
}

function average(counts: (JournalTokens | undefined)[], share = 1): Usage {
  const of = (key: keyof JournalTokens): number => Math.round(share * mean(counts.map((each) => each?.[key] ?? 0)));
  const [cacheRead, cacheWrite] = [of('cache_read'), of('cache_write')];
  return { ...NO_USAGE, input: of('input'), output: of('output'), cacheRead, cacheWrite };
}

/** The average of the latest entries that count tokens. A line of the first release has only its total. */
export function usageIn(entries: Entry[], mode: Mode): TrialUsage | undefined {
  const counted = entries.flatMap(({ result }) => (result.tokens ? result : [])).slice(-MOST_RUNS);
  if (counted.length > 0)
    return {
      agent: average(counted.map(({ tokens }) => tokens)),
      judge: average(counted.map(({ judge_tokens }) => judge_tokens)),
    };
  const { tokens, cost, results } = entries.at(-1)?.line ?? {};
  if (!tokens || !cost?.cli_calls || !results?.every((result) => result.mode === mode)) return undefined;
  return { agent: average([tokens], 1 / cost.cli_calls), judge: NO_USAGE };
}
