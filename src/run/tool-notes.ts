import { counted, someOf } from '../basics/phrases.js';
import type { Note } from '../record/run-record.js';
import { type TrialResult, withFields } from './trial-result.js';

const quoted = (call: string): string => `\`${call.replaceAll('`', "'")}\``;

/** Shows a trial's unmatched calls and failed hooks among its checks, where they decide nothing. */
export function withMishaps(result: TrialResult): TrialResult {
  const checks = [
    ...(result.tools?.unmatched ?? []).map((call) => ({
      kind: 'mock',
      text: 'A mock answers each call',
      reason: `No mock matches ${quoted(call)}.`,
    })),
    ...(result.failedHooks ?? []).map((reason) => ({ kind: 'agent-hook', text: "The agent's hooks work", reason })),
  ].map((check) => ({ ...check, outcome: 'failed' as const, informational: true }));
  return checks.length > 0 ? withFields(result, { checks: [...result.trial.checks, ...checks] }) : result;
}

/** What a run's report says of its trials' tools, whether they ran now or came from the cache. */
export class ToolNotes {
  private readonly leftOut = new Set<string>();
  private readonly calls = new Set<string>();
  private readonly cases = new Set<string>();
  /** By case, one of the hooks that failed in it. Their words often differ only in a trial's paths. */
  private readonly hooks = new Map<string, string>();

  add(caseId: string, { tools, failedHooks: [failedHook] = [] }: TrialResult): void {
    if (failedHook) this.hooks.set(caseId, failedHook);
    for (const message of tools?.leftOut ?? []) this.leftOut.add(message);
    for (const call of tools?.unmatched ?? []) this.calls.add(call);
    if (tools?.unmatched.length) this.cases.add(caseId);
  }

  all(): Note[] {
    const notes = [...this.leftOut].sort().map((message) => ({ code: 'server-left-out', message }));
    const hooked = [...this.hooks.keys()].sort();
    if (hooked[0] !== undefined) {
      const message = `The agent went on without a hook in ${someOf(hooked)}. ${this.hooks.get(hooked[0])}`;
      notes.push({ code: 'hook-failed', message });
    }
    if (this.calls.size === 0) return notes;
    const [calls, cases] = [someOf([...this.calls].sort().map(quoted)), someOf([...this.cases].sort())];
    const message = `No mock matched ${counted(this.calls.size, 'call')} in ${cases}: ${calls}. The caller got an error.`;
    return [...notes, { code: 'unmatched-calls', message }];
  }
}
