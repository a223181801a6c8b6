import { isDeepStrictEqual } from 'node:util';
import type { ToolCall } from '../agents/transcript.js';
import { quote } from '../grade/decision.js';
import type { ExpectedCall } from '../suites/conversation.js';

/** The output of a call that the bot took back. The judge is shown no other result of a bot's calls. */
export const CANCELLED = '(cancelled)';

export function describeCall({ name = 'any function', args = {} }: ExpectedCall): string {
  return Object.keys(args).length === 0 ? name : `${name} ${quote(args)}`;
}

export function describeMade(calls: ToolCall[]): string {
  return calls.map(({ name, input }) => describeCall({ name, args: input })).join(', ');
}

export function meets(call: ToolCall, { name, args = {} }: ExpectedCall): boolean {
  if (name !== undefined && name !== call.name && name !== call.nativeName) return false;
  return Object.entries(args).every(([key, value]) => isDeepStrictEqual(call.input[key], value));
}

export interface Claims {
  claimed: ToolCall[];
  missing: ExpectedCall[];
}

/** Gives each expected call a call of its own. A loose one gives way where a stricter one needs its call. */
export function claim(expected: ExpectedCall[], made: ToolCall[]): Claims {
  const owners = new Map<ToolCall, ExpectedCall>();
  const place = (wanted: ExpectedCall, tried: Set<ToolCall>): boolean =>
    made.some((call) => {
      if (tried.has(call) || !meets(call, wanted)) return false;
      tried.add(call);
      const owner = owners.get(call);
      if (owner && !place(owner, tried)) return false;
      owners.set(call, wanted);
      return true;
    });
  const missing = expected.filter((wanted) => !place(wanted, new Set()));
  return { claimed: [...owners.keys()], missing };
}

/** Why `made` does not hold the expected calls, or undefined if it does. */
export function callsFailure(
  expected: ExpectedCall[],
  made: ToolCall[],
): { failure: string; reason: string } | undefined {
  const { missing } = claim(expected, made);
  if (missing.length === 0) return undefined;
  const byName = expected.map(({ name }) => ({ name }));
  return {
    failure: claim(byName, made).missing.length === 0 ? 'function_args_mismatch' : 'missing_function_call',
    reason: `No call of ${missing.map(describeCall).join(', ')}. Calls made: ${describeMade(made) || 'none'}.`,
  };
}
