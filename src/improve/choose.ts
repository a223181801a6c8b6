/**
 * Chooses a description on one part of the prompts, and confirms it with fresh trials on the other. A prompt is the
 * unit of evidence, since more trials of one prompt say nothing of the next. Prompts are numbers here.
 */
import { groupsOf } from '../basics/group-by.js';
import { sum } from '../verdict/tally.js';
import { FALSE_ALARMS, LEAST_GAINS, luckOf } from './luck.js';

export const CHOICE_TRIALS = 2;
export const CONFIRMING_TRIALS = 3;

/** `took`: the skill fired on the prompt. */
export interface Routed {
  passed: boolean;
  took: boolean;
}

export interface Contest {
  /** Whether each prompt is the skill's `own` to take or to leave, or an `other` skill's. */
  prompts: ('own' | 'other')[];
  /** One trial, with the current description where none is given. Undefined where it could not tell. */
  route(prompt: number, description: string | undefined, fresh?: true): Promise<Routed | undefined>;
  /** The candidates, for the prompts that may be seen and those of them that now go wrong. */
  propose(seen: number[], wrong: number[]): Promise<string[]>;
  /** Why a candidate is out before any trial, if it is. */
  refuse(description: string): string | undefined;
  /** With only one candidate nothing has to be chosen, so no failing prompt is kept for that. */
  hasChoice: boolean;
}

export interface Score {
  passed: number;
  trials: number;
}

export interface Entry {
  description: string;
  refusal?: string;
  /** The other skills' prompts that it takes. */
  takes: number[];
  /** Some trial on another skill's prompt could not tell. */
  isUnchecked?: boolean;
  /** On the prompts for choosing. */
  score?: Score;
  /** The same, for each of them. */
  scores?: Score[];
}

export interface Confirmation {
  prompts: number;
  before: Score;
  after: Score;
  /** The prompts that pass at least two more, or two fewer, of their trials. */
  better: number;
  worse: number;
  /** The most often that a description which is no better would do so well. */
  luck: number;
  confirmed: boolean;
}

export interface Outcome {
  choosing: number[];
  heldOut: number[];
  /** The prompts that the current description got wrong in its first trial. */
  wrong: number[];
  current: Score;
  entries: Entry[];
  best?: Entry;
  confirmation?: Confirmation;
  /** The prompts of either part that pass at least two fewer of their trials with the best candidate. */
  lost?: number[];
}

const scoreOf = (trials: (Routed | undefined)[]): Score => ({
  passed: trials.filter((trial) => trial?.passed).length,
  trials: trials.filter(Boolean).length,
});
const pooled = (scores: Score[]): Score => ({
  passed: sum(scores.map(({ passed }) => passed)),
  trials: sum(scores.map(({ trials }) => trials)),
});
const rateOf = ({ passed, trials }: Score): number => passed / (trials || 1);

function repeat(
  contest: Contest,
  times: number,
  ...trial: Parameters<Contest['route']>
): Promise<(Routed | undefined)[]> {
  return Promise.all(Array.from({ length: times }, () => contest.route(...trial)));
}

/** Both parts get prompts that go right and prompts that go wrong. Confirming needs some of the latter, so it comes first. */
function split(scored: number[], wrong: number[], hasChoice: boolean): { choosing: number[]; heldOut: number[] } {
  const most = Math.max(Math.ceil(wrong.length / 2), LEAST_GAINS);
  const count = Math.min(most, Math.max(0, wrong.length - Number(hasChoice)));
  // Every other one first, so that both parts have some of each kind in a list that is sorted by kind.
  const spread = (prompts: number[]): number[] =>
    groupsOf(prompts.keys(), (at) => at % 2).flatMap((ats) => ats.flatMap((at) => prompts[at] ?? []));
  const right = scored.filter((prompt) => !wrong.includes(prompt));
  const heldOut = new Set([...spread(wrong).slice(0, count), ...spread(right).slice(0, Math.ceil(right.length / 2))]);
  return { choosing: scored.filter((each) => !heldOut.has(each)), heldOut: scored.filter((each) => heldOut.has(each)) };
}

/** One trial that fires wrongly may be chance, so both descriptions are then asked again. Undefined where none could tell. */
async function takes(contest: Contest, prompt: number, description: string): Promise<boolean | undefined> {
  const first = await contest.route(prompt, description);
  if (!first?.took) return first && false;
  const [before = [], after = []] = await Promise.all(
    [undefined, description].map((each) => repeat(contest, CONFIRMING_TRIALS, prompt, each)),
  );
  const taken = (trials: (Routed | undefined)[]): number => trials.filter((trial) => trial?.took).length;
  if (after.includes(undefined)) return undefined;
  return taken(after) > taken(before);
}

function scoresOn(contest: Contest, prompts: number[], description?: string): Promise<Score[]> {
  return Promise.all(prompts.map(async (each) => scoreOf(await repeat(contest, CHOICE_TRIALS, each, description))));
}

/** A trial that could not tell is no loss. */
function lostAmong(prompts: number[], before: Score[], after: Score[] = []): number[] {
  const failed = ({ passed, trials }: Score): number => trials - passed;
  return prompts.filter((_, at) => {
    const [old, now] = [before[at], after[at]];
    return old && now && Math.min(old.passed - now.passed, failed(now)) >= 2;
  });
}

async function enter(contest: Contest, description: string, choosing: number[], others: number[]): Promise<Entry> {
  const refusal = contest.refuse(description);
  if (refusal) return { description, refusal, takes: [] };
  const taken = await Promise.all(others.map((prompt) => takes(contest, prompt, description)));
  const entry = { description, takes: others.filter((_, at) => taken[at]), isUnchecked: taken.includes(undefined) };
  if (entry.takes.length > 0 || entry.isUnchecked) return entry;
  const scores = await scoresOn(contest, choosing, description);
  return { ...entry, score: pooled(scores), scores };
}

async function confirm(
  contest: Contest,
  description: string,
  prompts: number[],
): Promise<Confirmation & { lost: number[] }> {
  const scores = (each?: string): Promise<Score[]> =>
    Promise.all(prompts.map(async (prompt) => scoreOf(await repeat(contest, CONFIRMING_TRIALS, prompt, each, true))));
  const [before, after] = await Promise.all([scores(), scores(description)]);
  // A trial that could not tell counts against the candidate, on either side.
  const gains = after.map(
    ({ passed }, at) => passed - (before[at]?.passed ?? 0) - (CONFIRMING_TRIALS - (before[at]?.trials ?? 0)),
  );
  const [better, worse] = [gains.filter((gain) => gain >= 2).length, gains.filter((gain) => gain <= -2).length];
  const luck = luckOf(better, worse);
  const confirmed = luck <= FALSE_ALARMS && sum(gains) > 0;
  return {
    prompts: prompts.length,
    before: pooled(before),
    after: pooled(after),
    better,
    worse,
    luck,
    confirmed,
    lost: lostAmong(prompts, before, after),
  };
}

export async function choose(contest: Contest): Promise<Outcome> {
  const all = [...contest.prompts.keys()];
  const first = await Promise.all(all.map((prompt) => contest.route(prompt, undefined)));
  // A candidate is not out for a prompt that is taken already, so one chance trial must not make it count as such.
  const isTakenToday = async (prompt: number): Promise<boolean> =>
    Boolean(first[prompt]?.took) &&
    (await repeat(contest, CHOICE_TRIALS, prompt, undefined)).every((each) => each?.took);
  const counts = await Promise.all(all.map((prompt) => contest.prompts[prompt] === 'own' || isTakenToday(prompt)));
  const isScored = (prompt: number): boolean => Boolean(counts[prompt]);
  const scored = all.filter((prompt) => first[prompt] && isScored(prompt));
  const wrong = scored.filter((prompt) => !first[prompt]?.passed);
  const parts = split(scored, wrong, contest.hasChoice);
  const { choosing, heldOut } = parts;
  const candidates = await contest.propose(
    choosing,
    wrong.filter((prompt) => choosing.includes(prompt)),
  );
  const others = all.filter((prompt) => !isScored(prompt));
  const entries: Entry[] = [];
  // One after another, since each has agent processes of its own.
  for (const description of candidates) entries.push(await enter(contest, description, choosing, others));
  const ranked = entries
    .flatMap((entry) => (entry.score ? { entry, rate: rateOf(entry.score) } : []))
    .sort((a, b) => b.rate - a.rate || a.entry.description.length - b.entry.description.length);
  const scores = await scoresOn(contest, ranked[0] ? choosing : []);
  const current = pooled(scores);
  const outcome = { ...parts, wrong, current, entries };
  if (!ranked[0] || ranked[0].rate < rateOf(current)) return outcome;
  const best = ranked[0].entry;
  const { lost, ...confirmation } = await confirm(contest, best.description, heldOut);
  return { ...outcome, best, confirmation, lost: [...lostAmong(choosing, scores, best.scores), ...lost] };
}
