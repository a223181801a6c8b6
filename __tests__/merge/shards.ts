import { shardOf } from '../../src/plan/shards.js';
import type { Policy, RunRecord } from '../../src/record/run-record.js';
import { NO_USAGE } from '../../src/record/usage.js';
import { schedule } from '../../src/run/scheduler.js';
import { decide } from '../../src/verdict/decide.js';
import { COLUMN, draft, facts, factsOf, type Scripted, scriptedAgent } from '../verdict/cases.js';

const SUITE = {
  path: facts().suite,
  dialect: 'evals',
  skillPath: 'skills/pdf',
  journal: 'skills/pdf/evals/runs.jsonl',
};

/** The record of one shard of these cases, or of them all. */
export async function recordOf(
  cases: Scripted[],
  shard?: RunRecord['shard'],
  given: Partial<Policy> = {},
  columns = [COLUMN],
) {
  const policy: Policy = { gate: 'regression', baseline: false, caseCount: cases.length, ...given };
  const all = factsOf(cases).map((facts, index) => ({ facts, suite: {}, scripted: cases[index] ?? {} }));
  const own = columns.flatMap((_, column) =>
    (shard ? shardOf(all, shard) : all).map((each) => ({ ...each, facts: { ...each.facts, column } })),
  );
  const tried = await schedule(
    own.map(({ facts }) => facts),
    policy,
    scriptedAgent(own.map(({ scripted }) => scripted)),
  );
  const usage = { ...NO_USAGE, requests: tried.flatMap(({ trials }) => trials).length };
  return decide(
    draft(tried, { id: `run-${shard?.index}`, policy, columns, suites: [SUITE], usage, ...(shard && { shard }) }),
  );
}

export const shardsOf = (cases: Scripted[], count: number, policy: Partial<Policy> = {}, columns = [COLUMN]) =>
  Promise.all(
    Array.from({ length: count }, (_, index) => recordOf(cases, { index: index + 1, count }, policy, columns)),
  );
