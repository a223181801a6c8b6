import { callsOf } from '../agents/transcript.js';
import { type Decision, lateness } from '../grade/decision.js';
import type { CheckResult } from '../record/trial.js';
import type { Check } from '../suites/check.js';
import type { Measure, Metric, Simulation } from '../suites/conversation.js';
import { CANCELLED, callsFailure, describeCall, describeMade, type Meets, matchCalls } from './calls.js';
import { type ConversationLog, replyOf } from './conversation-log.js';
import { judgedDecision, MET, unmet } from './script.js';

type MetricOf<Kind> = Extract<Metric, { kind: Kind }>;

/** What the log does not tell of a conversation. */
interface SimulationFacts {
  durationMs: number;
  latenciesMs: number[];
  /** False where a cap ended it, which leaves no success to judge. */
  ended: boolean;
  meets: Meets;
}

function measure(
  what: Measure,
  { exchanges }: ConversationLog,
  { durationMs, latenciesMs }: SimulationFacts,
): number | undefined {
  if (what === 'turns') return exchanges.filter((each) => each.user !== undefined).length;
  if (what === 'duration') return Math.round(durationMs) / 1000;
  if (what === 'words') return Math.max(0, ...exchanges.map(({ steps }) => replyOf(steps).match(/\S+/g)?.length ?? 0));
  return latenciesMs.length > 0 ? Math.round(Math.max(...latenciesMs)) / 1000 : undefined;
}

function measured({ name, measure: what, min, max }: MetricOf<'measured'>, value: number | undefined): CheckResult {
  const bounds = [min !== undefined && `at least ${min}`, max !== undefined && `at most ${max}`].filter(Boolean);
  const check = { kind: 'metric', text: `${name} is ${bounds.join(' and ')}` };
  if (value === undefined) return { ...check, outcome: 'ungraded', reason: 'There was no reply to time.' };
  const within = value >= (min ?? -Infinity) && value <= (max ?? Infinity);
  const timed = what === 'duration' || what === 'latency';
  const reason = `It was ${value}${timed ? ' s' : ''}.`;
  const late = timed && max !== undefined && value > max && lateness(max * 1000, value * 1000);
  return { ...check, ...late, value, reason, ...(within ? MET : unmet('out_of_bounds', reason)) };
}

function exactCalls({ name, calls }: MetricOf<'calls'>, log: ConversationLog, meets: Meets): CheckResult {
  const made = callsOf(log.steps).filter((call) => call.output !== CANCELLED);
  const check = { kind: 'metric', text: `${name}: calls ${calls.map(describeCall).join(', ') || 'nothing'}` };
  const missing = callsFailure(calls, made, meets);
  if (missing) return { ...check, outcome: 'failed', ...missing };
  const { matched } = matchCalls(calls, made, meets);
  const extra = made.filter((call) => !matched.includes(call));
  return { ...check, ...(extra.length > 0 ? unmet('unexpected_event', `Also called ${describeMade(extra)}.`) : MET) };
}

/** Replies that the judge left undecided count only where they could change the result. */
function share({ name, criterion, minScore }: MetricOf<'judged'>, decisions: Decision[]): CheckResult {
  const bar = minScore === undefined ? '' : ` (a share of at least ${minScore})`;
  const check = { kind: 'metric', text: `${name}: ${criterion}${bar}`, informational: minScore === undefined };
  if (decisions.length === 0) return { ...check, outcome: 'ungraded', reason: 'There was no reply to judge.' };
  const yes = decisions.filter((each) => each.outcome === 'passed').length;
  const open = decisions.filter((each) => each.outcome === 'errored' || each.outcome === 'ungraded');
  const reaches = (count: number): boolean => count / decisions.length >= (minScore ?? 0);
  const undecided = open.length === decisions.length || reaches(yes) !== reaches(yes + open.length);
  if (open[0] && undecided) return { ...check, ...open[0] };
  const reason = `${yes} of ${decisions.length} replies met it.`;
  return { ...check, value: yes / decisions.length, reason, ...(reaches(yes) ? MET : unmet('low_score', reason)) };
}

/** The turns in which the assistant spoke, with words that point the judge to each. */
function repliesOf({ exchanges }: ConversationLog): { turn: number; where: string }[] {
  let messages = 0;
  return exchanges.flatMap(({ user, steps }, index) => {
    const where = user === undefined ? "before the user's first message" : `to the user's message number ${++messages}`;
    return replyOf(steps).trim() ? [{ turn: index + 1, where }] : [];
  });
}

/** Notes `success` and every metric. The judge decides all of its part in one request. */
export async function gradeSimulation(
  simulation: Simulation,
  log: ConversationLog,
  facts: SimulationFacts,
): Promise<void> {
  const { ended } = facts;
  const judged = simulation.metrics.filter((metric) => metric.kind === 'judged');
  const replies = repliesOf(log);
  const sentences = judged.flatMap(({ criterion }) =>
    replies.map(({ where }) => `Of the assistant's reply ${where}, and of no other: ${criterion}`),
  );
  if (ended) sentences.unshift(`Over the whole conversation: ${simulation.success}`);
  const results = await log.grade(sentences.map((text): Check => ({ kind: 'judged', text, negate: false })));
  if (ended) log.note({ kind: 'success', text: simulation.success, ...judgedDecision(results.shift()) });
  for (const metric of simulation.metrics) {
    if (metric.kind === 'measured') log.note(measured(metric, measure(metric.measure, log, facts)));
    else if (metric.kind === 'calls') log.note(exactCalls(metric, log, facts.meets));
    else {
      const decisions = results.splice(0, replies.length).map(judgedDecision);
      const text = `${metric.name}: ${metric.criterion}`;
      for (const [index, each] of decisions.entries()) {
        const turn = replies[index]?.turn;
        if (each.outcome === 'failed') log.note({ kind: 'judged', text, ...each, turn, informational: true });
      }
      log.note(share(metric, decisions));
    }
  }
}
