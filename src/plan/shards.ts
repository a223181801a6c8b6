import { groupBy, groupsOf } from '../basics/group-by.js';
import { SetupError } from '../basics/problem.js';
import type { CaseFacts, Mode } from '../record/case-result.js';
import type { RunRecord } from '../record/run-record.js';
import { MOST_SHARDS } from '../record/run-record.js';
import { sum } from '../verdict/tally.js';

export type Shard = NonNullable<RunRecord['shard']>;

/** A selected case. Shards are made before columns, so that all of a case's columns run in one shard. */
export interface Shardable {
  facts: Omit<CaseFacts, 'column'>;
  suite: { hooks?: string };
}

/** Names the kind of runner that a case needs. */
export type GroupOf<T> = (selected: T) => string;

/** The rough time of a trial: a routing trial ends at the first decision, and a behavior trial does the whole job. */
const WEIGHTS: Record<Mode, number> = { routing: 1, behavior: 30 };

/** Cases that go to the same shard. */
interface CaseGroup<T> {
  cases: T[];
  weight: number;
}

/** Reads `I/N`. */
export function parseShard(text: string): Shard {
  const [, index = 0, count = 0] = (/^(\d+)\/(\d+)$/.exec(text) ?? []).map(Number);
  if (index >= 1 && index <= count && count <= MOST_SHARDS) return { index, count };
  throw SetupError.of(
    'option',
    `\`shard\` cannot be ${JSON.stringify(text)}.`,
    `Give I/N, such as 2/4, with I from 1 to N and N at most ${MOST_SHARDS}.`,
  );
}

/** The estimated time of a case, where one routing trial is 1. */
export function weightOf({ facts }: Shardable): number {
  return facts.fault ? 1 : WEIGHTS[facts.mode] * facts.plannedTrials;
}

/** The cases of one shard, each with its position in the whole run. */
export function shardOf<T extends Shardable>(cases: readonly T[], { index, count }: Shard, groupOf?: GroupOf<T>): T[] {
  const own = new Set(splitCases(cases, count, groupOf)[index - 1]);
  return cases.flatMap((each, position) => (own.has(each) ? [{ ...each, facts: { ...each.facts, position } }] : []));
}

/**
 * Splits the cases into `count` shards of about equal weight, the same way on every machine. A shard may be empty.
 * No shard holds cases of two groups, unless there are fewer shards than groups.
 */
export function splitCases<T extends Shardable>(cases: readonly T[], count: number, groupOf?: GroupOf<T>): T[][] {
  const groups = groupsOf(cases, groupOf ?? (() => ''));
  if (groups.length === 0 || groups.length > count) return assignToShards(caseGroupsOf(cases), count);
  return apportion(groups.map(caseGroupsOf), count).flatMap(({ groups, shards }) => assignToShards(groups, shards));
}

/** A suite's hooks set up state that its behavior cases share, so those are never parted. */
function caseGroupsOf<T extends Shardable>(cases: readonly T[]): CaseGroup<T>[] {
  const groups = groupBy(cases, (each) =>
    each.suite.hooks && each.facts.mode === 'behavior' ? each.facts.suite : each,
  );
  return Array.from(groups.values(), (together) => ({ cases: together, weight: sum(together.map(weightOf)) }));
}

/** How many shards each group gets: one each, and then the rest go to the groups with the heaviest shards. */
function apportion<T>(groups: CaseGroup<T>[][], count: number): { groups: CaseGroup<T>[]; shards: number }[] {
  const shares = groups.map((groups) => ({ groups, shards: 1, weight: sum(groups.map(({ weight }) => weight)) }));
  const load = ({ groups, shards, weight }: (typeof shares)[number]): number =>
    shards < groups.length ? weight / shards : 0;
  for (let given = shares.length; given < count; given++) {
    shares.reduce((heaviest, share) => (load(share) > load(heaviest) ? share : heaviest)).shards++;
  }
  return shares;
}

/** Gives each group of cases, heaviest first, to the lightest shard so far. */
function assignToShards<T>(groups: CaseGroup<T>[], count: number): T[][] {
  const shards = Array.from({ length: count }, (): CaseGroup<T> => ({ cases: [], weight: 0 }));
  for (const { cases, weight } of groups.toSorted((a, b) => b.weight - a.weight)) {
    const lightest = shards.reduce((least, shard) => (shard.weight < least.weight ? shard : least));
    lightest.cases.push(...cases);
    lightest.weight += weight;
  }
  return shards.map(({ cases }) => cases);
}
