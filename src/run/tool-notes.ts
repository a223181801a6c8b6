import { counted, someOf } from '../basics/phrases.js';
import type { Note } from '../record/run-record.js';
import { type TrialResult, withFields } from './trial-result.js';

const quoted = (call: string): string => `\`${call.replaceAll('`', "'")}\``;

/** Shows a trial's unmatched calls among its checks, where they decide nothing. */
export function withUnmatchedCalls(result: TrialResult): TrialResult {
  const checks = (result.tools?.unmatched ?? []).map((call) => ({
    kind: 'mock',
    text: 'A mock answers each call',
    outcome: 'failed' as const,
    reason: `No mock matches ${quoted(call)}.`,
    informational: true,
  }));
  return checks.length > 0 ? withFields(result, { checks: [...result.trial.checks, ...checks] }) : result;
}

/** What a run's report says of its trials' tools, whether they ran now or came from the cache. */
export class ToolNotes {
  private readonly leftOut = new Set<string>();
  private readonly calls = new Set<string>();
  private readonly cases = new Set<string>();

  add(caseId: string, { tools }: TrialResult): void {
    for (const message of tools?.leftOut ?? []) this.leftOut.add(message);
    for (const call of tools?.unmatched ?? []) this.calls.add(call);
    if (tools?.unmatched.length) this.cases.add(caseId);
  }

  all(): Note[] {
    const notes = [...this.leftOut].sort().map((message) => ({ code: 'server-left-out', message }));
    if (this.calls.size === 0) return notes;
    const [calls, cases] = [someOf([...this.calls].sort().map(quoted)), someOf([...this.cases].sort())];
    const message = `No mock matched ${counted(this.calls.size, 'call')} in ${cases}: ${calls}. The caller got an error.`;
    return [...notes, { code: 'unmatched-calls', message }];
  }
}
