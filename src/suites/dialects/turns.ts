// The keys of our own format that make a case a conversation. Pipecat's files share the calls and the simulation.
import * as z from 'zod';
import { flag, listOf, numeric, text } from '../../files/values.js';
import type { Case } from '../case.js';
import {
  type Conversation,
  type Expectation,
  type ExpectedCall,
  type Metric,
  promptOf,
  type Simulation,
} from '../conversation.js';

/** Longer waits overflow a timer, which then fires at once. */
const DAY_SECONDS = 86_400;

export const sentence = z.preprocess((value) => (typeof value === 'string' ? value.trim() : value), text);
export const milliseconds = numeric(
  z
    .number()
    .min(0)
    .max(DAY_SECONDS * 1000),
);
const seconds = numeric(z.number().positive().max(DAY_SECONDS));

/** An object, or its shorthand. A zod union would hide a fault inside the object behind "neither form fits". */
function sentenceOr<T extends z.ZodType>(object: T): z.ZodUnion<readonly [typeof sentence, T]> {
  return z.union([sentence, object], {
    error: ({ errors }) => {
      const { path = [], message = '' } = errors[1]?.[0] ?? {};
      return path.length > 0 ? `${z.core.toDotPath(path)}: ${message}` : message;
    },
  });
}

export const callShape = { name: sentence, args: z.record(z.string(), z.unknown()).optional() };
const expectedCalls = z.array(sentenceOr(z.strictObject(callShape)));

function toCalls(calls: z.infer<typeof expectedCalls>): ExpectedCall[] {
  return calls.map((call) => (typeof call === 'string' ? { name: call } : call));
}

export const metricKeys = z.strictObject({
  name: sentence.optional(),
  criterion: sentence.optional().describe('What the judge asks of every reply.'),
  min_score: numeric(z.number().min(0).max(1))
    .optional()
    .describe('The share of replies that must meet the criterion.'),
  measure: z.enum(['turns', 'duration', 'words', 'latency', 'function_calls']).optional(),
  min_value: numeric(z.number()).optional(),
  max_value: numeric(z.number()).optional(),
  calls: expectedCalls.optional().describe('For `function_calls`: exactly these calls, in any order.'),
});
type MetricKeys = z.infer<typeof metricKeys>;

export function metricFault(metric: MetricKeys): string | undefined {
  const { min_value: min, max_value: max } = metric;
  const bounded = min !== undefined || max !== undefined;
  if (!metric.criterion === !metric.measure) return 'A metric needs either `criterion` or `measure`';
  if (metric.calls && metric.measure !== 'function_calls') return '`calls` belongs to `measure: function_calls`';
  if (metric.criterion) {
    if (bounded) return 'A judged metric takes `min_score`, not `min_value` or `max_value`';
    return metric.name ? undefined : 'A judged metric needs a `name`';
  }
  if (metric.min_score !== undefined) return '`min_score` belongs to a metric with a `criterion`';
  if (metric.measure === 'function_calls') {
    return metric.calls && !bounded ? undefined : '`function_calls` takes `calls` (`[]` for none) and no range';
  }
  if (min !== undefined && max !== undefined && min > max) return '`min_value` is over `max_value`';
  return bounded ? undefined : 'A measured metric needs `min_value` or `max_value`';
}

/** A zod refinement that reports what `fault` finds. */
export function refuse<T>(fault: (value: T) => string | undefined): (value: T, context: z.RefinementCtx<T>) => void {
  return (value, context) => {
    const message = fault(value);
    if (message) context.addIssue({ code: 'custom', message });
  };
}

function toMetric({ name, criterion, measure, ...rest }: MetricKeys): Metric {
  const named = { name: name ?? measure ?? '' };
  if (!measure) return { kind: 'judged', ...named, criterion: criterion ?? '', minScore: rest.min_score };
  if (measure === 'function_calls') return { kind: 'calls', ...named, calls: toCalls(rest.calls ?? []) };
  return { kind: 'measured', ...named, measure, min: rest.min_value, max: rest.max_value };
}

export const simulationShape = {
  persona: sentence.optional().describe('Who the simulated user is.'),
  goal: sentence.optional().describe('What the simulated user wants.'),
  success: sentence.optional().describe('What the judge asks of the whole conversation. The user never sees it.'),
  metrics: z.array(metricKeys.superRefine(refuse(metricFault))).optional(),
  max_turns: numeric(z.int().min(1)).optional().describe('The most messages of the simulated user. The default is 20.'),
  max_duration_s: seconds.optional().describe('The longest conversation. The default is 300.'),
  max_silence_s: seconds.optional().describe('The longest wait in which nothing happens.'),
  runs: numeric(z.int().min(1).max(1000)).optional().describe('How many conversations to hold. All must pass.'),
};
type SimulationKeys = z.infer<z.ZodObject<typeof simulationShape>>;

/** Why these keys are neither one script nor one whole simulation. */
export function kindFault(keys: SimulationKeys & { turns?: unknown }): string | undefined {
  if (keys.turns && keys.persona) return 'A conversation has `turns` or a `persona`, never both';
  const missing = (['persona', 'goal', 'success'] as const).filter((key) => !keys[key]);
  if (keys.turns || missing.length === 0) return undefined;
  if (missing.length === 3) return 'A conversation needs `turns`, or `persona`, `goal` and `success`';
  return `A simulated user also needs ${missing.map((key) => `\`${key}\``).join(' and ')}`;
}

export function toSimulation(keys: SimulationKeys): Simulation {
  return {
    kind: 'simulated',
    persona: keys.persona ?? '',
    goal: keys.goal ?? '',
    success: keys.success ?? '',
    metrics: (keys.metrics ?? []).map(toMetric),
    maxTurns: keys.max_turns ?? 20,
    maxDurationSeconds: keys.max_duration_s ?? 300,
    maxSilenceSeconds: keys.max_silence_s,
  };
}

const expectationKeys = z.strictObject({
  text_contains: text.optional().describe('Text in the reply, case-sensitive.'),
  eval: sentence.optional().describe('A sentence for the judge.'),
  calls: expectedCalls.min(1).optional().describe('Tool calls in any order, each with a subset of its arguments.'),
  file_exists: sentence.optional().describe('A file in the workspace after this turn.'),
  absent: flag.optional().describe('It must not happen.'),
  within_ms: milliseconds.optional().describe('The time for the whole turn.'),
});
type ExpectationKeys = z.infer<typeof expectationKeys>;

function expectationFault(keys: ExpectationKeys): string | undefined {
  if (keys.text_contains || keys.eval || keys.calls || keys.file_exists) return undefined;
  if (keys.within_ms && !keys.absent) return undefined;
  return 'An expectation needs `text_contains`, `eval`, `calls` or `file_exists`, or `within_ms` by itself';
}

/** Each key becomes an expectation of its own, so that a failure names the one that was not met. */
function toExpectations(written: string | ExpectationKeys): Expectation[] {
  const keys: ExpectationKeys = typeof written === 'string' ? { eval: written } : written;
  const absent = keys.absent ?? false;
  const expectations: Expectation[] = [];
  if (keys.within_ms) expectations.push({ event: 'response', withinMs: keys.within_ms, absent: false });
  if (keys.calls) expectations.push({ event: 'function_call', calls: toCalls(keys.calls), absent });
  if (keys.file_exists) expectations.push({ event: 'file', path: keys.file_exists, absent });
  if (keys.text_contains) expectations.push({ event: 'response', contains: keys.text_contains, absent });
  if (keys.eval) expectations.push({ event: 'response', criterion: keys.eval, absent });
  return expectations;
}

const turn = z.strictObject({
  user: sentence.describe("The user's message."),
  expect: listOf(sentenceOr(expectationKeys.superRefine(refuse(expectationFault)))).optional(),
});

/** To be spread into the schema of a case. */
export const conversationShape = {
  turns: z.array(sentenceOr(turn)).min(1).optional().describe('A scripted conversation, in place of `prompt`.'),
  stop_on_failure: flag.optional().describe('Whether a failed turn ends the conversation, as by default.'),
  ...simulationShape,
};
type ConversationKeys = z.infer<z.ZodObject<typeof conversationShape>>;

/** The parts of a case that come from its conversation keys. */
export type ConversationCase = Pick<Case, 'prompt' | 'trials'> & { conversation: Conversation };

function strayFault(keys: ConversationKeys): string | undefined {
  const stray = Object.entries(simulationShape).find(([key]) => key !== 'runs' && key in keys);
  return keys.turns && stray ? `\`${stray[0]}\` belongs to a simulated user, not to \`turns\`` : undefined;
}

/** Undefined for a case that is one prompt. `fault` is a sentence for the caller to report. */
export function readConversation(keys: ConversationKeys): ConversationCase | { fault: string } | undefined {
  if (!keys.turns && !keys.persona) return undefined;
  const fault = kindFault(keys) ?? strayFault(keys);
  if (fault) return { fault: `${fault}.` };
  const turns = keys.turns?.map((each) =>
    typeof each === 'string'
      ? { user: each, expect: [] }
      : { user: each.user, expect: (each.expect ?? []).flatMap(toExpectations) },
  );
  const conversation: Conversation = turns
    ? { kind: 'scripted', turns, stopOnFailure: keys.stop_on_failure ?? true }
    : toSimulation(keys);
  return { conversation, prompt: promptOf(conversation), ...(keys.runs && { trials: keys.runs }) };
}
