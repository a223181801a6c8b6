import { isDeepStrictEqual } from 'node:util';
import type { RefersTo } from '../agents/skill-names.js';
import type { ToolCall } from '../agents/transcript.js';
import { quote } from '../grade/decision.js';
import { isCall } from '../grade/tool-calls.js';
import type { ExpectedCall } from '../suites/conversation.js';

/** The output of a call that the bot took back. The judge is shown no other result of a bot's calls. */
export const CANCELLED = '(cancelled)';

export function describeCall({ name = 'any function', args = {} }: ExpectedCall): string {
  return Object.keys(args).length === 0 ? name : `${name} ${quote(args)}`;
}

export function describeMade(calls: ToolCall[]): string {
  return calls.map(({ name, input }) => describeCall({ name, args: input })).join(', ');
}

/** Whether a call that was made is the one that was expected. */
export type Meets = (call: ToolCall, expected: ExpectedCall) => boolean;

/** For a bot, as in Pipecat: each named argument is equal, and one that was left out is null. */
export const equals: Meets = (call, { name = call.name, args = {} }) =>
  name === call.name && Object.entries(args).every(([key, value]) => isDeepStrictEqual(call.input[key] ?? null, value));

/** For a coding agent, as in a `tool` check: a part of a command or the end of a path is enough. */
export function resembling(refersTo?: RefersTo): Meets {
  return (call, { name = call.name, args = {} }) => isCall(call, name, args, refersTo);
}

interface CallMatches {
  matched: ToolCall[];
  missing: ExpectedCall[];
}

/** Matches each expected call to a different call that was made, reassigning matches where that lets more be met. */
export function matchCalls(expected: ExpectedCall[], made: ToolCall[], meets: Meets): CallMatches {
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
  return { matched: [...owners.keys()], missing };
}

/** Why `made` does not hold the expected calls, or undefined if it does. */
export function callsFailure(
  expected: ExpectedCall[],
  made: ToolCall[],
  meets: Meets,
): { failure: string; reason: string } | undefined {
  const { missing } = matchCalls(expected, made, meets);
  if (missing.length === 0) return undefined;
  const byName = expected.map(({ name }) => ({ name }));
  return {
    failure: matchCalls(byName, made, meets).missing.length === 0 ? 'function_args_mismatch' : 'missing_function_call',
    reason: `No call of ${missing.map(describeCall).join(', ')}. Calls made: ${describeMade(made) || 'none'}.`,
  };
}
