import { needsJudge } from '../grade/needs.js';
import type { Settings } from '../options/schema.js';
import type { Forecast } from '../record/events.js';
import { addUsage, NO_USAGE, tokensOf, type Usage } from '../record/usage.js';
import { priceOf } from '../sandbox/prices.js';
import type { Conversation } from '../suites/conversation.js';
import { labelOf, modelOf, OFFLINE, type Plan, type PlannedCase } from './plan.js';
import type { Selection } from './selection.js';

const CHARS_PER_TOKEN = 4;
/** Claude Code's tools and system prompt, which the vendor's prompt cache serves after the first request. */
const PREFIX_TOKENS = 15_000;
/** The most of a catalog that an agent lists. */
const MAX_LISTING_TOKENS = 7_500;
/** Guesses at a typical trial, which only a run can better. */
const BEHAVIOR = { requests: 8, growth: 1_500, output: 400 };
const JUDGE = { ...NO_USAGE, requests: 1, input: 6_000, output: 600 };
const TALK = { ...NO_USAGE, requests: 1, input: 1_500, output: 150 };
const SIMULATED_TURNS = 6;

function tokensIn(text: string): number {
  return Math.ceil(text.length / CHARS_PER_TOKEN);
}

function agentUsage({ facts, case: own, catalog }: PlannedCase): Usage {
  const prompt = tokensIn(own.prompt);
  if (facts.mode === 'routing') {
    const listing = (catalog?.skills ?? []).reduce((sum, skill) => sum + tokensIn(skill.description), 0);
    const cacheWrite = prompt + 1_000 + Math.min(listing, MAX_LISTING_TOKENS);
    return { ...NO_USAGE, requests: 1, cacheRead: PREFIX_TOKENS, cacheWrite, output: 250 };
  }
  if (own.system) return { ...NO_USAGE, requests: 1, input: prompt + 2_000, output: 800 };
  const { requests, growth, output } = BEHAVIOR;
  const cacheRead = requests * (PREFIX_TOKENS + prompt) + (growth * requests * (requests - 1)) / 2;
  return { ...NO_USAGE, requests, cacheRead, cacheWrite: prompt + growth * requests, output: output * requests };
}

function times(count: number, usage: Usage): Usage {
  return Array.from({ length: count }, () => usage).reduce(addUsage, NO_USAGE);
}

/** The agent's turns, and the requests to the judge and the simulated user that they bring. */
function lengthOf(conversation: Conversation | undefined): { turns: number; asks: number } {
  if (!conversation) return { turns: 1, asks: 0 };
  if (conversation.kind === 'scripted') {
    const judged = conversation.turns.filter(({ expect }) => expect.some(({ criterion }) => criterion));
    return { turns: conversation.turns.length, asks: judged.length };
  }
  const turns = Math.min(conversation.maxTurns, SIMULATED_TURNS);
  return { turns, asks: turns + 1 };
}

/** What one trial is expected to use, by model. An unknown model has no name. */
function usesOf(planned: PlannedCase, settings: Settings): [string | undefined, Usage][] {
  const { column, facts, case: own } = planned;
  if (facts.fault || column.model === OFFLINE) return [];
  const isRouting = facts.mode === 'routing';
  const { turns, asks } = lengthOf(isRouting ? undefined : own.conversation);
  const uses: [string | undefined, Usage][] = column.vendor
    ? [[modelOf(column), times(turns, agentUsage(planned))]]
    : [];
  const judgings = !isRouting && needsJudge(own.checks, settings.exact) ? settings.judgeVotes : 0;
  const scenarioJudge = settings.judgeModel ? undefined : own.conversation?.bot?.judge;
  if (settings.graderCli || judgings + asks === 0 || !(scenarioJudge ?? column.judge)) return uses;
  return [
    ...uses,
    [scenarioJudge ? scenarioJudge.model : column.judge?.id, addUsage(times(judgings, JUDGE), times(asks, TALK))],
  ];
}

/** `counts` has, for each case, its planned trials and how many of them the cache holds. */
export async function forecastOf(
  plan: Plan,
  counts: { trials: number; cached: number }[],
  selection: Selection,
  settings: Settings,
): Promise<Forecast> {
  const byModel = new Map<string | undefined, Usage>();
  plan.cases.forEach((planned, index) => {
    const { trials = 0, cached = 0 } = counts[index] ?? {};
    for (const [model, usage] of usesOf(planned, settings)) {
      if (trials > cached) byModel.set(model, addUsage(byModel.get(model) ?? NO_USAGE, times(trials - cached, usage)));
    }
  });
  let total = NO_USAGE;
  for (const [model, usage] of byModel) {
    total = addUsage(total, { ...usage, costUsd: model ? await priceOf(model, usage, settings.prices) : null });
  }
  return {
    cases: plan.cases.length,
    trials: counts.reduce((sum, count) => sum + count.trials, 0),
    cached: counts.reduce((sum, count) => sum + count.cached, 0),
    tokens: tokensOf(total),
    costUsd: total.costUsd,
    columns: plan.columns.map(labelOf),
    estimate: plan.columns.some((column) => column.model === OFFLINE),
    skills: selection.skills
      .filter(({ modes }) => modes.length > 0)
      .map(({ name, path, why }) => ({ name, path, why })),
  };
}
