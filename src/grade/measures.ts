import { tokensOf } from '../record/usage.js';
import { type Bar, type CheckOf, meets } from '../suites/check.js';
import {
  type Criterion,
  type Decision,
  decided,
  lateness,
  majorityOf,
  type PendingCheck,
  type Scored,
  type Votes,
} from './decision.js';
import type { Evidence } from './evidence.js';

const CHARACTERS_PER_TOKEN = 4;
const UNMEASURED: Decision = {
  outcome: 'ungraded',
  reason: 'It could not be measured: the agent reports no usage, or its model has no known price.',
};

function costOf({ usage }: Evidence): number | null {
  return tokensOf(usage) > 0 ? usage.costUsd : null;
}

export function checkLimit({ measure, max }: CheckOf<'limit'>, evidence: Evidence): Scored {
  const value = {
    tokens: tokensOf(evidence.usage) || null,
    cost: costOf(evidence),
    seconds: evidence.durationMs / 1000,
    turns: evidence.usage.requests || null,
  }[measure];
  if (value === null) return UNMEASURED;
  const shown = Number(value.toFixed(4));
  const late = measure === 'seconds' && value > max && lateness(max * 1000, evidence.durationMs);
  return {
    ...late,
    ...decided(value <= max, `It took ${measure === 'cost' ? `$${shown}` : `${shown} ${measure}`}.`),
    value,
    score: scoreWithin(value, max),
  };
}

/** Past a limit the score falls evenly, to 0 at twice the limit. */
export function scoreWithin(value: number, max: number): number {
  return value <= max ? 1 : Math.max(0, 1 - (value - max) / (max || 1));
}

function measured(value: number | boolean, bar: Bar | undefined, reason: string): Decision {
  if (bar) return { ...decided(meets(bar, value), reason), value };
  return { outcome: 'ungraded', reason: `${reason} It has no readable pass bar.`, value };
}

function settleMetric(votes: Votes, bar: Bar | undefined): Decision {
  const sorted = votes.answers.toSorted((a, b) => Number(a.value) - Number(b.value));
  const median = sorted[Math.floor((sorted.length - 1) / 2)];
  if (!median) return majorityOf(votes);
  if (!bar) return measured(median.value, bar, median.reason);
  return { ...majorityOf(votes, (value) => meets(bar, value)), value: median.value };
}

export function checkMetric(check: CheckOf<'metric'>, evidence: Evidence): Decision | PendingCheck {
  const { measure, bar } = check;
  if (measure === 'latency_ms') {
    const ms = Math.round(evidence.durationMs);
    const late = bar && !meets(bar, ms) && bar.operator.startsWith('<') && lateness(Number(bar.value), ms);
    return { ...measured(ms, bar, `It took ${ms} ms.`), ...late };
  }
  if (measure === 'cost_usd') {
    const cost = costOf(evidence);
    return cost === null ? UNMEASURED : measured(cost, bar, `It cost $${cost.toFixed(4)}.`);
  }
  if (measure === 'tokens') {
    const estimate = Math.ceil(evidence.transcript.answer.length / CHARACTERS_PER_TOKEN);
    return measured(estimate, bar, `The answer is about ${estimate} tokens long.`);
  }
  const criterion: Criterion = {
    form: measure === 'score' ? 'score' : 'required',
    text: [check.name, check.description].filter(Boolean).join(': '),
    passes: (value) => bar !== undefined && meets(bar, value),
  };
  return { criteria: [criterion], settle: (votesOn) => settleMetric(votesOn(criterion), bar) };
}

export function checkScale({ text, min }: CheckOf<'scale'>): PendingCheck {
  const bar: Bar = { operator: '>=', value: min };
  const criterion: Criterion = { form: 'score', text, passes: (value) => meets(bar, value) };
  const settle: PendingCheck['settle'] = (votesOn) => {
    const decision = settleMetric(votesOn(criterion), bar);
    return decision.value === undefined ? decision : { ...decision, score: (Number(decision.value) - 1) / 4 };
  };
  return { criteria: [criterion], settle };
}
