import { isDeepStrictEqual } from 'node:util';
import { SetupError } from '../basics/problem.js';
import type { RunRecord } from '../record/run-record.js';
import type { Trial } from '../record/trial.js';

const REMEDY =
  'Give the shards of one run, each once: the same commit, the same options and the same N in --shard I/N.';

const RESOLVABLE = ['model', 'effort', 'judge'] as const;
export type Resolvable = (typeof RESOLVABLE)[number];

/** What the shards of one run have in common, by its name in an error. A shard that cannot tell gives undefined. */
const SHARED: Record<string, (record: RunRecord) => unknown> = {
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
  for (const [what, read] of Object.entries({ ...SHARED, ...columnTraits(records), ...skillTraits(records) })) {
    const [first, ...others] = records.filter((record) => read(record) !== undefined);
    const odd = first && others.find((record) => !isDeepStrictEqual(read(record), read(first)));
    if (!odd) continue;
    const sides = [first, odd].map((record) => `${nameOf(record)} has ${JSON.stringify(read(record))}`).join(', and ');
    throw SetupError.of(
      'foreign-shard',
      `The records are not of one run. They differ in the ${what}: ${sides}.`,
      REMEDY,
    );
  }
  refuseTwins(records, nameOf, (record) => `The record of ${nameOf(record)} was given twice.`);
  refuseTwins(
    records.flatMap(({ cases }) => cases),
    ({ column, position, suite, id, mode, catalog }) =>
      JSON.stringify([column, position ?? [suite, id, mode, catalog]]),
    ({ suite, id }) => `The shards were not dealt from the same cases: "${id}" of ${suite} takes another's place.`,
  );
}

/** Whether the record's own requests showed this. Otherwise it holds only what was asked for, such as an alias. */
export function hasResolved(record: RunRecord, column: number, key: Resolvable): boolean {
  const asked = ({ cached, metrics }: Trial): boolean =>
    !cached && ((key === 'judge' ? metrics.judgeUsage : metrics.usage)?.requests ?? 0) > 0;
  return record.cases.some((result) => result.column === column && result.trials.some(asked));
}

function columnTraits([first]: readonly RunRecord[]): typeof SHARED {
  const traits: typeof SHARED = {};
  for (const [index, { agent }] of first?.columns.entries() ?? []) {
    const label = `column ${index + 1} (${agent})`;
    traits[`agent's version in ${label}`] = ({ columns }) => columns[index]?.agentVersion ?? undefined;
    traits[`model, effort or judge asked for in ${label}`] = ({ columns }) => columns[index]?.asked;
    for (const key of RESOLVABLE) {
      traits[`${key} in ${label}`] = (record) =>
        hasResolved(record, index, key) ? record.columns[index]?.[key] : undefined;
    }
  }
  return traits;
}

/** A clean commit settles what the files were. Its digests may still differ, by the line endings of a checkout. */
function skillTraits(records: readonly RunRecord[]): typeof SHARED {
  if (records.every(({ revision }) => revision && !revision.dirty)) return {};
  const traits: typeof SHARED = {};
  for (const { path } of records.flatMap(({ skills }) => skills)) {
    traits[`files of ${path}`] = ({ skills }) => skills.find((skill) => skill.path === path)?.digest;
  }
  return traits;
}

export function shardName({ index, count, system }: NonNullable<RunRecord['shard']>): string {
  return `${index}/${count}${system ? ` on ${system}` : ''}`;
}

function nameOf({ shard }: RunRecord): string {
  return shard ? `shard ${shardName(shard)}` : 'a whole run';
}

function refuseTwins<T>(items: readonly T[], keyOf: (item: T) => string, describe: (item: T) => string): void {
  const seen = new Set<string>();
  for (const item of items) {
    if (seen.has(keyOf(item))) throw SetupError.of('doubled-shard', describe(item), REMEDY);
    seen.add(keyOf(item));
  }
}
