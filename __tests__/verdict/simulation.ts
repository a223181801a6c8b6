import { seeded } from '../../src/basics/seeded.js';
import type { CaseFacts } from '../../src/record/case-result.js';
import type { Policy, RunRecord } from '../../src/record/run-record.js';
import { schedule } from '../../src/run/scheduler.js';
import { decide } from '../../src/verdict/decide.js';
import { draft, facts, trial } from './cases.js';

/** A case as its chance of passing on each arm. Without `base`, the base lacks its skill. */
export interface SimulatedCase {
  head: number;
  base?: number;
  /** Its rate in the runs of its history. */
  earlier?: number;
  change?: CaseFacts['change'];
}

export const steady = (count: number, rate: number): SimulatedCase[] => Array(count).fill({ base: rate, head: rate });

export const mixed = (times = 1) => [...steady(21 * times, 0.99), ...steady(6 * times, 0.9), ...steady(3 * times, 0.6)];

/** The first `count` cases fall to `rate` on the head. */
export const falling = (cases: SimulatedCase[], count: number, rate: number) =>
  cases.map((each, index) => (index < count ? { ...each, head: rate } : each));

export const asNew = (cases: SimulatedCase[]) => cases.map(({ head }): SimulatedCase => ({ head }));

/** One run of the real scheduler and gate, with a random number in place of the agent. */
async function simulate(cases: SimulatedCase[], random: () => number, plannedTrials = 1): Promise<RunRecord> {
  const policy: Policy = { gate: 'regression', baseline: false, caseCount: cases.length };
  const planned = cases.map(({ base, change }, index) => {
    const comparable = base !== undefined;
    return facts({
      id: `case-${index}`,
      plannedTrials,
      comparable,
      change: change ?? (comparable ? 'unchanged' : 'new'),
    });
  });
  const tried = await schedule(planned, policy, async (caseIndex, arm, stage, index) => {
    const rate = cases[caseIndex]?.[arm === 'base' ? 'base' : 'head'] ?? 0;
    return trial(random() < rate ? 'passed' : 'failed', { arm, stage, index });
  });
  return decide(draft(tried, { policy }));
}

/** The share of runs that do not pass, and the trials that a case takes on average. */
export async function measure(cases: SimulatedCase[], runs: number, plannedTrials = 1, seed = 1) {
  const random = seeded(seed);
  let blocked = 0;
  let trials = 0;
  for (let run = 0; run < runs; run++) {
    const record = await simulate(cases, random, plannedTrials);
    if (record.verdict !== 'pass') blocked++;
    for (const result of record.cases) trials += result.trials.length;
  }
  return { blocked: blocked / runs, trialsPerCase: trials / runs / cases.length };
}

/** The rows that the gate promises, which the benchmark and its quick version share. */
export const TARGETS: { change: string; cases: SimulatedCase[]; atMost?: number; atLeast?: number; trials?: number }[] =
  [
    { change: 'None, mixed suite', cases: mixed(), atMost: 0.01, trials: 1.6 },
    { change: 'None, the mixed suite ten times over', cases: mixed(10), atMost: 0.05 },
    { change: 'None, 30 cases all at 60%', cases: steady(30, 0.6), atMost: 0.05 },
    { change: 'One 99% case falls to 5%', cases: falling(mixed(), 1, 0.05), atLeast: 0.9 },
    { change: 'Eight 99% cases fall to 50%', cases: falling(mixed(), 8, 0.5), atLeast: 0.8 },
    { change: 'The mixed suite is added as new', cases: asNew(mixed()), atMost: 0.05 },
    { change: 'A new case passes 5% of the time', cases: [...mixed(), { head: 0.05 }], atLeast: 0.85 },
  ];
