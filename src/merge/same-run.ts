import { isDeepStrictEqual } from 'node:util';
import { SetupError } from '../basics/problem.js';
import { isSameModel } from '../gateway/same-model.js';
import { isVendorsModel } from '../models/choice.js';
import type { RunRecord } from '../record/run-record.js';
import type { Trial } from '../record/trial.js';

const REMEDY =
  'Give the shards of one run, each once: the same commit, the same options and the same N in --shard I/N.';

const ALIAS_KEYS = ['model', 'effort', 'judge'] as const;
export type AliasKey = (typeof ALIAS_KEYS)[number];

/** What must be equal in all shards, keyed by how an error names it. A shard that gives undefined is not compared. */
const MUST_MATCH: Record<string, (record: RunRecord) => unknown> = {
  'number of shards': ({ shard }) => shard?.count ?? 1,
  'version of skill-evals': ({ version }) => version,
  commit: ({ revision }) => revision?.commit ?? null,
  base: ({ base }) => base,
  'pull request': ({ pullRequest }) => pullRequest ?? null,
  filters: ({ filters }) => filters,
  'number of cases': ({ policy }) => policy.caseCount,
  gate: ({ policy }) => [policy.gate, policy.minAccuracy, policy.baseline],
  agents: ({ columns }) => columns.map(({ agent, cli, graderCli }) => [agent, cli, graderCli]),
  'use of the offline model': ({ estimate }) => estimate,
};

/** Throws unless the records are different shards of one run. */
export function checkSameRun(records: readonly RunRecord[]): void {
  for (const [what, read] of Object.entries({
    ...MUST_MATCH,
    ...columnProperties(records),
    ...skillProperties(records),
    ...digestProperties(records),
  })) {
    const namesModel = /^(model|judge) in /.test(what);
    const pair = differingPair(records, read, namesModel ? isOneModel : isDeepStrictEqual);
    if (!pair) continue;
    const sides = pair.map((record) => `${nameOf(record)} has ${JSON.stringify(read(record))}`).join(', and ');
    throw SetupError.of(
      'foreign-shard',
      `The records are not of one run. They differ in the ${what}: ${sides}.`,
      namesModel ? `${REMEDY} If the model behind a name has changed, run them with --no-cache.` : REMEDY,
    );
  }
  refuseDuplicates(records, nameOf, (record) => `The record of ${nameOf(record)} was given twice.`);
  refuseDuplicates(
    records.flatMap(({ cases }) => cases),
    ({ column, position, suite, id, mode, catalog }) =>
      JSON.stringify([column, position ?? [suite, id, mode, catalog]]),
    ({ suite, id }) => `The shards were not dealt from the same cases: "${id}" of ${suite} takes another's place.`,
  );
}

/** Every pair is compared, since a name with no date matches two dates that do not match each other. */
function differingPair(
  records: readonly RunRecord[],
  read: (record: RunRecord) => unknown,
  isSame: (a: unknown, b: unknown) => boolean,
): [RunRecord, RunRecord] | undefined {
  const giving = records.filter((record) => read(record) !== undefined);
  for (const [at, first] of giving.entries()) {
    const other = giving.slice(at + 1).find((record) => !isSame(read(first), read(record)));
    if (other) return [first, other];
  }
  return undefined;
}

/** A record does not say whose server answered, so a name that is no vendor's is taken for a self-hosted model's. */
function isOneModel(a: unknown, b: unknown): boolean {
  return typeof a === 'string' && typeof b === 'string' ? isSameModel(a, b, !isVendorsModel(a)) : a === b;
}

/**
 * Whether a trial of this shard, cached or not, was answered and so knows the real value. If not, it may hold an alias
 * such as `sonnet`. An errored trial is credited to nobody, and the base arm may run on another model.
 */
export function hasResolved(record: RunRecord, column: number, key: AliasKey): boolean {
  const answered = ({ outcome, arm, metrics }: Trial): boolean =>
    outcome !== 'errored' &&
    (key === 'judge' ? Boolean(metrics.judgeUsage?.requests) : arm !== 'base' && metrics.usage.requests > 0);
  return record.cases.some((result) => result.column === column && result.trials.some(answered));
}

function columnProperties([first]: readonly RunRecord[]): typeof MUST_MATCH {
  const properties: typeof MUST_MATCH = {};
  for (const [index, { agent }] of first?.columns.entries() ?? []) {
    const label = `column ${index + 1} (${agent})`;
    properties[`agent's version in ${label}`] = ({ columns }) => columns[index]?.agentVersion ?? undefined;
    properties[`model, effort or judge asked for in ${label}`] = ({ columns }) => columns[index]?.asked;
    for (const key of ALIAS_KEYS) {
      properties[`${key} in ${label}`] = (record) =>
        hasResolved(record, index, key) ? record.columns[index]?.[key] : undefined;
    }
  }
  return properties;
}

/** Digests are compared only without a clean commit, since line endings can make them differ between checkouts. */
function skillProperties(records: readonly RunRecord[]): typeof MUST_MATCH {
  if (records.every(({ revision }) => revision && !revision.dirty)) return {};
  const properties: typeof MUST_MATCH = {};
  for (const { path } of records.flatMap(({ skills }) => skills)) {
    properties[`files of ${path}`] = ({ skills }) => skills.find((skill) => skill.path === path)?.digest;
  }
  return properties;
}

function digestProperties(records: readonly RunRecord[]): typeof MUST_MATCH {
  const names = records.flatMap(({ shard }) => Object.keys(shard?.digests ?? {}));
  return Object.fromEntries(names.map((name) => [`digest of ${name}`, ({ shard }) => shard?.digests?.[name]]));
}

export function shardName({ index, count, system }: NonNullable<RunRecord['shard']>): string {
  return `${index}/${count}${system ? ` on ${system}` : ''}`;
}

function nameOf({ shard }: RunRecord): string {
  return shard ? `shard ${shardName(shard)}` : 'a whole run';
}

function refuseDuplicates<T>(items: readonly T[], keyOf: (item: T) => string, describe: (item: T) => string): void {
  const seen = new Set<string>();
  for (const item of items) {
    if (seen.has(keyOf(item))) throw SetupError.of('doubled-shard', describe(item), REMEDY);
    seen.add(keyOf(item));
  }
}
