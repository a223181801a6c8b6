import { isDeepStrictEqual } from 'node:util';
import type { RefersTo } from '../agents/skill-names.js';
import type { ToolCall, Transcript } from '../agents/transcript.js';
import { callsOf } from '../agents/transcript.js';
import { isObject } from '../basics/json.js';
import { wildcardPattern } from '../basics/literal-pattern.js';
import type { CheckOf } from '../suites/check.js';
import { type Decision, decided, quote } from './decision.js';
import { endsWithPath } from './workspace-file.js';

/** Nobody can foresee the whole of these arguments, so a part of one matches. */
const FREE_TEXT = new Set([
  'shell.command',
  'write.content',
  'fetch.url',
  'web-search.query',
  'agent.prompt',
  'ask.question',
]);
export const PATHS = new Set(['path', 'file_path']);

function hasName(call: ToolCall, name: string): boolean {
  // Claude Code's name for a plugin's tool means that tool on every agent.
  const ofServer = /^mcp__(.+)/.exec(call.name)?.[1]?.replace(/[^\w-]/g, '_');
  if (ofServer && /^mcp__plugin_/i.test(name) && name.toLowerCase().endsWith(`_${ofServer.toLowerCase()}`)) return true;
  const names = [call.name, call.nativeName, ...(ofServer ? [`mcp__${ofServer}`] : [])];
  // Claude Code has renamed this tool, and still answers to both names.
  if (call.nativeName === 'Agent') names.push('Task');
  return names.some((each) => each.toLowerCase() === name.toLowerCase());
}

const SERVER_AND_TOOL = /^mcp__(.+?)(?:__(.+))?$/;

/** As in Claude Code's permissions, `mcp__server` means any tool of that server, and `*` stands for any text. */
export function isNamed(call: ToolCall, name: string): boolean {
  if (hasName(call, name)) return true;
  const [, server, wanted = '*'] = SERVER_AND_TOOL.exec(name) ?? [];
  const tool = server && SERVER_AND_TOOL.exec(call.name)?.[2];
  if (!tool || !wildcardPattern(wanted).test(tool)) return false;
  return server === '*' || hasName(call, `mcp__${server}__${tool}`);
}

function includes(actual: unknown, expected: unknown): boolean {
  if (!isObject(actual) || !isObject(expected)) return isDeepStrictEqual(actual, expected);
  return Object.entries(expected).every(([key, value]) => includes(actual[key], value));
}

/** Agents differ in what they call a skill, and in whether its plugin comes first. A check need not know. */
export function loads({ name, input }: ToolCall, wanted: string, refersTo?: RefersTo): boolean {
  if (name !== 'skill') return false;
  return input.name === wanted || input.skill === wanted || (refersTo?.(wanted, String(input.name)) ?? false);
}

function hasArgument(call: ToolCall, key: string, expected: unknown, refersTo?: RefersTo): boolean {
  if ((key === 'skill' || key === 'name') && typeof expected === 'string' && loads(call, expected, refersTo))
    return true;
  const actual = call.input[key];
  if (typeof actual !== 'string' || typeof expected !== 'string') return includes(actual, expected);
  if (FREE_TEXT.has(`${call.name}.${key}`)) return actual.includes(expected);
  return actual === expected || (PATHS.has(key) && endsWithPath(actual, expected));
}

export function isCall(call: ToolCall, name: string, args: Record<string, unknown>, refersTo?: RefersTo): boolean {
  return isNamed(call, name) && Object.entries(args).every(([key, value]) => hasArgument(call, key, value, refersTo));
}

export function summary(calls: ToolCall[]): string {
  return calls.length ? `The calls were ${quote(calls.map((call) => call.name))}.` : 'No tool was called.';
}

export function checkTool(
  { name, args = {}, negate }: CheckOf<'tool'>,
  transcript: Transcript,
  refersTo?: RefersTo,
): Decision {
  const calls = callsOf(transcript.steps);
  const named = calls.filter((call) => isNamed(call, name));
  const hit = named.find((call) => isCall(call, name, args, refersTo));
  if (hit) return decided(!negate, `It was called with ${quote(hit.input)}.`);
  const others = `It was called only with other arguments: ${quote(named.map((call) => call.input))}.`;
  return decided(negate, named.length ? others : summary(calls));
}

export function checkToolOrder({ names, negate }: CheckOf<'tool-order'>, transcript: Transcript): Decision {
  const calls = callsOf(transcript.steps);
  const awaited = [...names];
  for (const call of calls) {
    if (awaited[0] !== undefined && isNamed(call, awaited[0])) awaited.shift();
  }
  return decided((awaited.length === 0) !== negate, summary(calls));
}
