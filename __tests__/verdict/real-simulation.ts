import { seeded } from '../../src/basics/seeded.js';
import { type Entry, pastOf } from '../../src/journal/past.js';
import type { Policy } from '../../src/record/run-record.js';
import { schedule } from '../../src/run/scheduler.js';
import { decide } from '../../src/verdict/decide.js';
import { draft, facts, lettered } from './cases.js';
import { drawSuite, type RealRow, type SuiteName } from './real-suites.js';

const DATE = '2026-01-01';
const LINE = { schema: 1 as const, skill: 'pdf', date: DATE, ref: 'abc', model: 'scripted', branch: 'main' };
const QUERY = { branches: ['main'], now: Date.parse(DATE) };

/** The journal's entries for a case that had one trial in each earlier run on the base's branch. */
function entriesOf(rate: number, { history = 10, edited }: RealRow, random: () => number): Entry[] {
  return Array.from({ length: history }, (_, run) => {
    const passed = Number(random() < rate);
    const digest = edited && run < history - 1 ? `files ${run}` : 'base';
    return {
      line: LINE,
      result: { digest, case_digest: 'case', arms: { head: { passed, failed: 1 - passed, trials: 1 } } },
    };
  });
}

/**
 * The real reading of histories, scheduler and gate, with random numbers in place of an agent. An outage may make a run
 * inconclusive, so there only a failure counts as blocked.
 */
export async function measureReal(suite: SuiteName, row: RealRow, runs: number) {
  const random = seeded(1);
  let [blocked, trials] = [0, 0];
  for (let run = 0; run < runs; run++) {
    const cases = row.make(drawSuite(suite, random), random);
    const policy: Policy = { gate: 'regression', baseline: false, caseCount: cases.length };
    const arms = row.scheduled
      ? ({ digest: 'base', comparable: false, change: 'new' } as const)
      : { digest: 'head', baseDigest: 'base' };
    const planned = cases.map(({ earlier = 0 }, index) => {
      const own = facts({ id: `case-${index}`, plannedTrials: row.planned ?? 1, caseDigest: 'case', ...arms });
      own.past = pastOf(entriesOf(earlier, row, random), own, QUERY);
      return own;
    });
    const tried = await schedule(planned, policy, async (at, arm, stage, index) => {
      const result = random() < (cases[at]?.[arm === 'base' ? 'base' : 'head'] ?? 0) ? 'P' : 'F';
      return lettered(row.outage && random() < row.outage ? 'M' : result, { arm, stage, index });
    });
    const { verdict } = decide(draft(tried, { policy }));
    if (row.outage ? verdict === 'fail' : verdict !== 'pass') blocked++;
    for (const each of tried) trials += each.trials.length / cases.length;
  }
  return { blocked: blocked / runs, trialsPerCase: trials / runs };
}
