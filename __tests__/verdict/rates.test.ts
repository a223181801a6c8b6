import fc from 'fast-check';
import { expect, test } from 'vitest';
import { passAtK, passHatK, rateOf, ratesOf } from '../../src/verdict/rates.js';
import { sum } from '../../src/verdict/tally.js';
import { facts, gate, planned } from './cases.js';

const SEEDED = { seed: 4, numRuns: 200 };
const tried = (letters: string, more = {}) => ({
  ...facts({ plannedTrials: letters.length, ...more }),
  trials: planned(letters),
});
const choose = (n: number, k: number): number => (k === 0 ? 1 : (choose(n - 1, k - 1) * n) / k);
const counts = fc
  .integer({ min: 1, max: 25 })
  .chain((n) => fc.record({ n: fc.constant(n), c: fc.nat(n), k: fc.integer({ min: 1, max: n }) }));

test('pass@k and pass^k match worked examples', () => {
  // Of the 120 ways to draw 3 of 10 trials, 35 hold only the 7 passes and 1 holds only the 3 failures.
  expect(passHatK(7, 10, 3)).toBeCloseTo(35 / 120, 12);
  expect(passAtK(7, 10, 3)).toBeCloseTo(119 / 120, 12);
  expect([passAtK(0, 5, 5), passAtK(1, 5, 5), passHatK(4, 5, 5), passHatK(5, 5, 5)]).toEqual([0, 1, 0, 1]);
  expect(passHatK(999, 1000, 500)).toBeCloseTo(0.5, 10);
});

test('both estimators are unbiased at every pass rate', () => {
  const property = fc.property(counts, fc.nat(100), ({ n, k }, percent) => {
    const p = percent / 100;
    const expected = (estimator: typeof passAtK) =>
      sum(Array.from({ length: n + 1 }, (_, c) => choose(n, c) * p ** c * (1 - p) ** (n - c) * estimator(c, n, k)));
    expect(expected(passHatK)).toBeCloseTo(p ** k, 9);
    expect(expected(passAtK)).toBeCloseTo(1 - (1 - p) ** k, 9);
  });
  fc.assert(property, SEEDED);
});

test('the pass rate lies between pass^k and pass@k, which part as k grows', () => {
  const property = fc.property(counts, ({ n, c, k }) => {
    const rising = [
      0,
      passHatK(c, n, k),
      passHatK(c, n, k - 1 || 1),
      c / n,
      passAtK(c, n, k - 1 || 1),
      passAtK(c, n, k),
      1,
    ];
    for (const [index, value] of rising.entries())
      expect(value).toBeGreaterThanOrEqual((rising[index - 1] ?? 0) - 1e-12);
  });
  fc.assert(property, SEEDED);
});

test.each([
  [81, 263, 0.2553, 0.3662],
  [15, 148, 0.0624, 0.1605],
  [0, 20, 0, 0.1611],
  [1, 29, 0.0061, 0.1718],
])('the Wilson interval of %i in %i is %d to %d', (count, total, low, high) => {
  expect(rateOf(count, total)).toMatchObject({ low: expect.closeTo(low, 4), high: expect.closeTo(high, 4) });
});

test('a Wilson interval holds its rate, mirrors its opposite and narrows with more trials', () => {
  const property = fc.property(counts, ({ n, c }) => {
    const [rate, opposite, larger] = [rateOf(c, n), rateOf(n - c, n), rateOf(4 * c, 4 * n)];
    if (!rate || !opposite || !larger) throw new Error('There is no rate.');
    expect([0, rate.low, rate.value, rate.high, 1].toSorted((a, b) => a - b)).toEqual([
      0,
      rate.low,
      rate.value,
      rate.high,
      1,
    ]);
    expect(rate.low).toBeCloseTo(1 - opposite.high, 12);
    expect(larger.high - larger.low).toBeLessThan(rate.high - rate.low);
  });
  fc.assert(property, SEEDED);
});

test('errored and ungraded trials are counted beside the rates, and implied cases not at all', () => {
  const rates = ratesOf([tried('PPP'), tried('PFF'), tried('PPE'), tried('UUU'), tried('FFF', { implied: true })]);
  expect(rates).toMatchObject({ passRate: { count: 6, total: 8 }, errored: 1, ungraded: 3 });
  expect(rates.repeated).toMatchObject({ k: 3, cases: 2, passAtK: { value: 1 }, passHatK: { value: 0.5 } });
});

test('cases with different numbers of trials share the smallest k', () => {
  const { repeated } = ratesOf([tried('PF'), tried('PPPF'), tried('F')]);
  expect(repeated).toMatchObject({ k: 2, cases: 2, passAtK: { value: 1 }, passHatK: { value: 0.25 } });
});

test('there is no rate without a graded trial, and no pass@k without a second', () => {
  expect(ratesOf([tried('E')])).toEqual({ passRate: null, errored: 1, ungraded: 0, repeated: null });
  expect(ratesOf([tried('P')]).repeated).toBeNull();
});

test('follow-up trials and retried attempts are in no rate', async () => {
  const { cases } = await gate([{ head: 'FF|P', plannedTrials: 2 }, { head: 'E|P' }]);
  expect(cases[0]?.trials.length).toBeGreaterThan(2);
  expect(ratesOf(cases)).toMatchObject({
    passRate: { count: 1, total: 3 },
    errored: 0,
    repeated: { passAtK: { value: 0 } },
  });
});
