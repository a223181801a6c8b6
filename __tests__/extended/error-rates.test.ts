import { expect, test } from 'vitest';
import { measureReal } from '../verdict/real-simulation.js';
import { REAL_ROWS } from '../verdict/real-suites.js';
import { measure, steady, TARGETS } from '../verdict/simulation.js';

// The quick version of bench/gate.ts: the same rows and targets, with fewer runs.
test.each(TARGETS)('$change: the share of runs that are blocked meets its target', async (row) => {
  const { blocked, trialsPerCase } = await measure(
    row.cases,
    Math.round((row.trials ? 30_000 : 9000) / row.cases.length),
  );
  expect(blocked).toBeLessThanOrEqual(row.atMost ?? 1);
  expect(blocked).toBeGreaterThanOrEqual(row.atLeast ?? 0);
  if (row.trials) expect(trialsPerCase).toBeLessThanOrEqual(row.trials);
});

test('a lone coin-flip case, edited so that it faces both tests, is rarely blocked', async () => {
  const cases = steady(1, 0.5).map((each) => ({ ...each, change: 'edited' as const }));
  expect((await measure(cases, 1000)).blocked).toBeLessThanOrEqual(0.05);
});

// The same for bench/history.ts.
const ON_REAL_SUITES = REAL_ROWS.flatMap((row) => (row.targets ? [{ ...row, suite: row.targets.suites[0] }] : []));

test.each(ON_REAL_SUITES)('on a real suite with a history. $change', async ({ suite = 'tau-bench', ...row }) => {
  const { blocked, trialsPerCase } = await measureReal(suite, row, 100);
  expect(blocked).toBeLessThanOrEqual(row.targets?.atMost ?? 1);
  expect(blocked).toBeGreaterThanOrEqual(row.targets?.atLeast ?? 0);
  expect(trialsPerCase).toBeLessThanOrEqual(row.targets?.trials ?? Infinity);
});
