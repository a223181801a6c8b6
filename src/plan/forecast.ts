import { BUNDLED_LISTING_CHARS, firstRequestBytes } from '../agents/request-sizes.js';
import { priceOf, selfHostedPriceOf } from '../gateway/prices.js';
import { needsJudge } from '../grade/needs.js';
import type { TrialUsage } from '../journal/past-usage.js';
import type { Settings } from '../options/schema.js';
import type { CaseFacts } from '../record/case-result.js';
import type { Forecast } from '../record/run-events.js';
import { addUsage, NO_USAGE, tokensOf, type Usage } from '../record/usage.js';
import type { Conversation } from '../suites/conversation.js';
import { byNearness } from './nearness.js';
import { overCap } from './over-cap.js';
import { labelOf, modelOf, OFFLINE, type Plan, type PlannedCase, pricesFor } from './plan.js';
import type { Selection } from './selection.js';

const CHARS_PER_TOKEN = 4;
/** The part of a first request that is the trial's own, such as its folder and the date. */
const SETTING_TOKENS = 1_000;
/** The most of a catalog that an agent lists. */
const MAX_LISTING_TOKENS = 7_500;
/** Rough guesses at a typical trial. They stand in until a journal has real figures. */
const FIRING = { requests: 1, growth: 0, output: 250 };
const NOT_FIRING = { growth: 1_200, output: 1_000 };
const BEHAVIOR = { requests: 8, growth: 1_500, output: 400 };
export const JUDGE_USAGE = { ...NO_USAGE, requests: 1, input: 6_000, output: 600 };
const TALK = { ...NO_USAGE, requests: 1, input: 1_500, output: 150 };
const SIMULATED_TURNS = 6;

/** One turn: its requests, the tokens that each adds to the next, and the tokens of each reply. */
interface TurnShape {
  requests: number;
  growth: number;
  output: number;
}

/** A case's planned trials, how many of them the cache holds, and the follow-up trials that are expected. */
export interface TrialCount {
  trials: number;
  cached: number;
  followUps: number;
  /** What one used in earlier runs. */
  usage?: TrialUsage;
}

function tokensIn(text: string): number {
  return Math.ceil(text.length / CHARS_PER_TOKEN);
}

/** The tokens of the agent's tools and system prompt. After the first request they come from the prompt cache. */
function prefixOf({ column, facts, case: own }: PlannedCase): number {
  if (facts.mode !== 'routing' && own.system) return 0;
  return firstRequestBytes(column.agent.name) / CHARS_PER_TOKEN - SETTING_TOKENS;
}

/** Each request reads the one before it from the prompt cache, and writes what has been added since. */
function turnUsage(prefix: number, opening: number, { requests, growth, output }: TurnShape): Usage {
  const later = requests - 1;
  const cacheRead = requests * prefix + later * opening + (growth * later * (later - 1)) / 2;
  return { ...NO_USAGE, requests, cacheRead, cacheWrite: opening + growth * later, output: output * requests };
}

function agentUsage(planned: PlannedCase, { maxToolCalls, bundledSkills }: Settings): Usage {
  const { facts, case: own, catalog } = planned;
  const prompt = tokensIn(own.prompt);
  const isRouting = facts.mode === 'routing';
  if (!isRouting && own.system) return { ...NO_USAGE, requests: 1, input: prompt + 2_000, output: 800 };
  const described = (isRouting ? (catalog?.skills ?? []) : []).reduce(
    (sum, skill) => sum + tokensIn(skill.description),
    0,
  );
  const listing = described + (bundledSkills ? Math.ceil(BUNDLED_LISTING_CHARS / CHARS_PER_TOKEN) : 0);
  const opening = prompt + SETTING_TOKENS + Math.min(listing, MAX_LISTING_TOKENS);
  if (!isRouting) return turnUsage(prefixOf(planned), opening, BEHAVIOR);
  // Where no skill fires, the agent sets about the task until it has used up its tool calls.
  const shape = facts.trigger?.expect === 'fire' ? FIRING : { ...NOT_FIRING, requests: maxToolCalls + 1 };
  return turnUsage(prefixOf(planned), opening, shape);
}

function times(count: number, usage: Usage): Usage {
  const keys = ['requests', 'input', 'output', 'cacheRead', 'cacheWrite'] as const;
  return { ...NO_USAGE, ...Object.fromEntries(keys.map((key) => [key, Math.round(count * usage[key])])) };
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
function usesOf(planned: PlannedCase, settings: Settings, known?: TrialUsage): [string | undefined, Usage][] {
  const { column, facts, case: own } = planned;
  if (facts.fault || column.model === OFFLINE) return [];
  if (known) {
    const judge = settings.judgeModel ? undefined : own.conversation?.bot?.judge?.model;
    const uses: [string | undefined, Usage][] = [
      [modelOf(column), known.agent],
      [judge ?? column.judge?.id, known.judge],
    ];
    return uses.filter(([, usage]) => tokensOf(usage) > 0);
  }
  const isRouting = facts.mode === 'routing';
  const { turns, asks } = lengthOf(isRouting ? undefined : own.conversation);
  const uses: [string | undefined, Usage][] = column.vendor
    ? [[modelOf(column), times(turns, agentUsage(planned, settings))]]
    : [];
  const judgings = !isRouting && needsJudge(own.checks, settings.exact) ? settings.judgeVotes : 0;
  const scenarioJudge = settings.judgeModel ? undefined : own.conversation?.bot?.judge;
  if (settings.graderCli || judgings + asks === 0 || !(scenarioJudge ?? column.judge)) return uses;
  return [
    ...uses,
    [scenarioJudge ? scenarioJudge.model : column.judge?.id, addUsage(times(judgings, JUDGE_USAGE), times(asks, TALK))],
  ];
}

/** `counts` is in the order of the plan's cases. */
export async function forecastOf(
  plan: Plan,
  counts: TrialCount[],
  selection: Selection,
  settings: Settings,
): Promise<Forecast> {
  const byModel = new Map<string | undefined, Usage>();
  const add = (model: string | undefined, usage: Usage): void =>
    void byModel.set(model, addUsage(byModel.get(model) ?? NO_USAGE, usage));
  const written = new Set<string>();
  const tokensByCase = plan.cases.map((planned, index) => {
    const { trials = 0, cached = 0, followUps = 0, usage: known } = counts[index] ?? {};
    const uses = trials > cached ? usesOf(planned, settings, known) : [];
    let tokens = 0;
    for (const [model, usage] of uses) {
      const all = times(trials - cached + followUps, usage);
      add(model, all);
      tokens += tokensOf(all);
    }
    // The two modes offer different tools, so each writes a prefix of its own.
    const { column, facts } = planned;
    const prefix = uses.length > 0 && column.vendor && !known ? prefixOf(planned) : 0;
    const key = `${facts.column} ${facts.mode}`;
    if (prefix === 0 || written.has(key)) return tokens;
    written.add(key);
    add(modelOf(column), { ...NO_USAGE, cacheRead: -prefix, cacheWrite: prefix });
    return tokens;
  });
  const selfHosted = new Set(
    plan.columns.flatMap(({ selfHosted, judge }) => [selfHosted?.model.id, judge?.upstream?.selfHosted && judge.id]),
  );
  const prices = pricesFor(plan, settings);
  let total = NO_USAGE;
  for (const [model, usage] of byModel) {
    const price = (id: string): Promise<number | null> | number =>
      selfHosted.has(id) ? selfHostedPriceOf([id], usage, prices) : priceOf(id, usage, prices);
    total = addUsage(total, { ...usage, costUsd: model ? await price(model) : null });
  }
  const spending = { tokens: tokensOf(total), costUsd: total.costUsd };
  const inOrder = byNearness(plan, selection)
    .flat()
    .flatMap((at): [CaseFacts, number][] => (plan.cases[at] ? [[plan.cases[at].facts, tokensByCase[at] ?? 0]] : []));
  const warning = overCap(spending, settings, inOrder);
  return {
    cases: plan.cases.length,
    trials: counts.reduce((sum, count) => sum + count.trials, 0),
    cached: counts.reduce((sum, count) => sum + count.cached, 0),
    followUps: Math.round(counts.reduce((sum, count) => sum + count.followUps, 0)),
    ...spending,
    ...(warning && { overCap: warning }),
    columns: plan.columns.map(labelOf),
    estimate: plan.columns.some((column) => column.model === OFFLINE),
    skills: selection.skills
      .filter(({ modes }) => modes.length > 0)
      .map(({ name, path, why }) => ({ name, path, why })),
  };
}
