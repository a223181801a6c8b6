import { digestOf } from '../basics/digest.js';
import { groupsOf, uniqueBy } from '../basics/group-by.js';
import { counted, someOf } from '../basics/phrases.js';
import { SetupError } from '../basics/problem.js';
import type { CaseResult } from '../record/case-result.js';
import type { Column, RunRecord } from '../record/run-record.js';
import { addUsage } from '../record/usage.js';
import { decide } from '../verdict/decide.js';
import { type AliasKey, checkSameRun, hasResolved, shardName } from './same-run.js';
import { withSystemColumns } from './systems.js';

const WEAKEST_FIRST = ['none', 'docker', 'bubblewrap'] as const;

/**
 * Joins the shards of one run into the record that one machine would have made. Every standing and verdict is decided
 * afresh from the trials. Throws a `SetupError` for a doubled or foreign shard.
 */
export function mergeRecords(records: readonly RunRecord[]): RunRecord {
  const parts = withSystemColumns(records.toSorted(inShardOrder));
  const [first] = parts;
  if (!first) throw SetupError.of('no-shards', 'There is no run record to merge.', "Give the shards' output folders.");
  checkSameRun(parts);
  const { shard, ...shared } = first;
  const cases = parts.flatMap((part) => part.cases);
  const skills = parts.flatMap((part) => part.skills);
  const suites = parts.flatMap((part) => part.suites);
  const stops = parts.flatMap((part) => part.stopped ?? []);
  // A fault in the set-up wins over other causes, since `allow-unevaluated` could let one of those pass.
  const stopped = stopIfIncomplete(parts, cases, first) ?? stops.find(({ fault }) => fault === 'set-up') ?? stops[0];
  const history = joinHistory(parts);
  return decide({
    ...shared,
    ...timesOf(parts),
    id: parts.length === 1 ? first.id : mergedId(parts),
    ...(stopped && { stopped }),
    ...(history.length > 0 && { history }),
    ...(parts.some(({ reviewed }) => reviewed) && { reviewed: true }),
    columns: first.columns.map((column, index) => joinColumn(column, index, parts)),
    sandbox: WEAKEST_FIRST.find((kind) => parts.some(({ sandbox }) => sandbox === kind)) ?? null,
    skills: uniqueBy(skills, ({ path }) => path),
    suites: uniqueBy(suites, ({ path }) => path),
    caseChanges: uniqueBy(parts.flatMap((part) => part.caseChanges)),
    cases: shard ? inRunOrder(cases) : cases,
    problems: uniqueBy(parts.flatMap((part) => part.problems)),
    notes: uniqueBy(parts.flatMap((part) => part.notes)),
    usage: parts.map(({ usage }) => usage).reduce(addUsage),
  });
}

function inShardOrder({ shard: a }: RunRecord, { shard: b }: RunRecord): number {
  const rank = (shard: RunRecord['shard']): number => shard?.systems?.indexOf(shard.system ?? '') ?? 0;
  return (a?.index ?? 0) - (b?.index ?? 0) || rank(a) - rank(b);
}

function missingShards(parts: RunRecord[], count: number): string[] {
  const shards = parts.flatMap(({ shard }) => shard ?? []);
  const present = new Set(shards.map(shardName));
  const expected = Array.from({ length: count }, (_, at) => at + 1).flatMap((index) => {
    const systems = shards.flatMap((shard) => (shard.index === index && shard.systems) || []);
    return systems.length > 0 ? systems.map((system) => ({ index, count, system })) : [{ index, count }];
  });
  return expected.map(shardName).filter((name) => !present.has(name));
}

function inRunOrder(cases: CaseResult[]): CaseResult[] {
  return cases
    .toSorted((a, b) => a.column - b.column || (a.position ?? 0) - (b.position ?? 0))
    .map(({ position, ...result }) => result);
}

function stopIfIncomplete(parts: RunRecord[], cases: CaseResult[], { shard, policy }: RunRecord): RunRecord['stopped'] {
  if (!shard) return undefined;
  const missing = missingShards(parts, shard.count);
  if (missing.length > 0) return { cause: 'missing-shard', message: `There is no record of shard ${someOf(missing)}.` };
  const lacking = policy.caseCount - new Set(cases.map(({ position }) => position)).size;
  if (lacking <= 0 || parts.some(({ stopped }) => stopped)) return undefined;
  return {
    cause: 'missing-shard',
    message: `The shards leave out ${counted(lacking, 'case')} of the run.`,
  };
}

/** From the first start to the last finish. */
function timesOf(parts: RunRecord[]): Pick<RunRecord, 'startedAt' | 'durationMs'> {
  const start = Math.min(...parts.map(({ startedAt }) => Date.parse(startedAt)));
  const end = Math.max(...parts.map(({ startedAt, durationMs }) => Date.parse(startedAt) + durationMs));
  return { startedAt: new Date(start).toISOString(), durationMs: end - start };
}

/** The same for the same shards, so that merging twice does not make two runs. */
function mergedId(parts: RunRecord[]): string {
  return digestOf(...parts.map(({ id }) => id)).slice(0, 32);
}

function joinColumn(column: Column, index: number, parts: RunRecord[]): Column {
  const known = (key: AliasKey | 'agentVersion', records: RunRecord[]): string | null =>
    records.map(({ columns }) => columns[index]?.[key]).find(Boolean) ?? null;
  const resolved = (key: AliasKey): string | null =>
    known(key, [...parts.filter((part) => hasResolved(part, index, key)), ...parts]);
  const [model, effort, judge] = [resolved('model'), resolved('effort'), resolved('judge')];
  return { ...column, agentVersion: known('agentVersion', parts), model, effort, judge };
}

/** Each shard has a suite's history for its own cases only. */
function joinHistory(parts: RunRecord[]): NonNullable<RunRecord['history']> {
  const histories = parts.flatMap(({ history }) => history ?? []);
  return groupsOf(histories, ({ suite, column }) => `${column} ${suite}`).map((pieces) => ({
    ...pieces[0],
    cases: uniqueBy(pieces.flatMap(({ cases }) => cases)),
  }));
}
