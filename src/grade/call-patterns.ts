import type { RefersTo } from '../agents/skill-names.js';
import { callsOf, type Step, type Transcript } from '../agents/transcript.js';
import { valueAt } from '../basics/json.js';
import { counted } from '../basics/phrases.js';
import type { CallPattern, CheckOf, TextMatch } from '../suites/check.js';
import { type Decision, decided, quote, type Scored } from './decision.js';
import { findMatch } from './find-match.js';
import { schemaFault } from './json-schema.js';
import { scoreWithin } from './measures.js';
import { spell } from './spelling.js';
import { isCall, isNamed, summary } from './tool-calls.js';

type Call = Extract<Step, { kind: 'tool' }>;

/** A value that is no text is tested as JSON. */
export function hasMatch(match: TextMatch, value: unknown): boolean {
  return value !== undefined && findMatch(match, typeof value === 'string' ? value : JSON.stringify(value)) >= 0;
}

function hasName(call: Call, names: string[], { name, spelling }: CallPattern): boolean {
  if (name === undefined) return true;
  if (typeof name !== 'string') return names.some((each) => hasMatch(name, each));
  return names.includes(name) || ((!spelling || name.startsWith('mcp__')) && isNamed(call, name));
}

async function fits(call: Call, pattern: CallPattern, refersTo?: RefersTo): Promise<boolean> {
  const { args = {}, patterns = {}, unless = {}, schema, result } = pattern;
  const { names, input } = spell(call, pattern.spelling);
  const both = { ...call.input, ...input };
  return (
    hasName(call, names, pattern) &&
    isCall({ ...call, input: both }, call.name, args, refersTo) &&
    Object.entries(patterns).every(([path, match]) => hasMatch(match, valueAt(both, path))) &&
    !Object.entries(unless).some(([path, match]) => hasMatch(match, valueAt(both, path))) &&
    (!pattern.input || hasMatch(pattern.input, input)) &&
    (!result || hasMatch(result, call.output ?? '')) &&
    (!schema || !(await schemaFault(schema.value, input)) !== schema.negate)
  );
}

async function fitting(calls: Call[], pattern: CallPattern, refersTo?: RefersTo): Promise<Call[]> {
  const results = await Promise.all(calls.map((call) => fits(call, pattern, refersTo)));
  return calls.filter((_, index) => results[index]);
}

export async function checkCalls(check: CheckOf<'calls'>, { steps }: Transcript, refersTo?: RefersTo): Promise<Scored> {
  const { min, max = Infinity, negate = false } = check;
  const calls = callsOf(steps);
  const hits = await fitting(calls, check.call, refersTo);
  const holds = hits.length >= min && hits.length <= max && (!check.last || hits.at(-1) === calls.at(-1));
  const found = `It had ${counted(hits.length, 'such call')}${hits[0] ? `, the first with ${quote(hits[0].input)}` : ''}.`;
  const decision = decided(holds !== negate, `${found} ${summary(calls)}`);
  return min === 0 && max > 0 && !negate ? { ...decision, score: scoreWithin(hits.length, max) } : decision;
}

export async function checkCallOrder(
  check: CheckOf<'call-order'>,
  { steps }: Transcript,
  refersTo?: RefersTo,
): Promise<Decision> {
  const calls = await fitting(callsOf(steps), check.among ?? {}, refersTo);
  let passed = check.mode !== 'only' || calls.length === check.calls.length;
  let before = -1;
  for (const pattern of check.calls) {
    const [hit] = await fitting(check.mode === 'first' ? calls : calls.slice(before + 1), pattern, refersTo);
    const at = hit ? calls.indexOf(hit) : -1;
    passed &&= at > before;
    before = at;
  }
  return decided(passed, summary(calls));
}
