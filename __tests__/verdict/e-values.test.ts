import fc from 'fast-check';
import { expect, test } from 'vitest';
import { decisiveAt, failingEvidence, dropEValues as fromCounts, pooledEvidence } from '../../src/verdict/e-values.js';
import { mean, sum } from '../../src/verdict/tally.js';

type Pair = { base: boolean; head: boolean };

const countsOf = (pairs: Pair[], arm: keyof Pair) => ({
  passed: pairs.filter((pair) => pair[arm]).length,
  failed: pairs.filter((pair) => !pair[arm]).length,
});
const dropEValues = (readings: Pair[][]) =>
  fromCounts(readings.map((pairs) => ({ base: countsOf(pairs, 'base'), head: countsOf(pairs, 'head') })));

const SEEDED = { seed: 4, numRuns: 100 };
const rate = fc.integer({ min: 0, max: 100 }).map((percent) => percent / 100);
const pair = fc.record({ base: fc.boolean(), head: fc.boolean() });
const PAIRS: Pair[] = [true, false].flatMap((base) => [true, false].map((head) => ({ base, head })));

const chanceOf = ({ base, head }: Pair, baseRate: number, headRate: number) =>
  (base ? baseRate : 1 - baseRate) * (head ? headRate : 1 - headRate);

const evidence = (pairs: Pair[]) => mean(dropEValues([pairs]));

test('after any history, one more pair cannot be expected to raise the evidence unless the head is worse', () => {
  const property = fc.property(fc.array(pair, { maxLength: 12 }), rate, rate, (history, a, b) => {
    for (const head of [a, Math.max(a, b)]) {
      const expected = sum(PAIRS.map((next) => chanceOf(next, a, head) * evidence([...history, next])));
      expect(expected / evidence(history)).toBeLessThanOrEqual(1 + 1e-12);
    }
  });
  fc.assert(property, SEEDED);
});

test('one more trial cannot be expected to raise the evidence against a case that passes half of the time', () => {
  const property = fc.property(fc.nat(20), fc.nat(20), rate, (passed, failed, share) => {
    const chance = 0.5 + share / 2;
    const expected = chance * failingEvidence(passed + 1, failed) + (1 - chance) * failingEvidence(passed, failed + 1);
    expect(expected / failingEvidence(passed, failed)).toBeLessThanOrEqual(1 + 1e-12);
  });
  fc.assert(property, SEEDED);
});

test('the pooled evidence of unharmed cases has an expectation of at most 1, whatever their rates', () => {
  const property = fc.property(rate, rate, (a, b) => {
    const outcomes = PAIRS.flatMap((first) =>
      PAIRS.map((second) => {
        const pooled = pooledEvidence([dropEValues([[first]]), dropEValues([[second]])]);
        return chanceOf(first, a, a) * chanceOf(second, b, b) * pooled;
      }),
    );
    expect(sum(outcomes)).toBeLessThanOrEqual(1 + 1e-12);
  });
  fc.assert(property, SEEDED);
});

test('every bet starts with a stake of 1, however many readings share it', () => {
  expect([evidence([]), mean(dropEValues([[], []])), failingEvidence(0, 0), pooledEvidence([])]).toEqual([1, 1, 1, 1]);
});

test('the chances of all tests of a run add up to 5%', () => {
  for (const cases of [1, 30, 5000]) {
    expect((2 * cases) / decisiveAt(cases) + 1 / decisiveAt(1)).toBeCloseTo(0.05, 12);
  }
});

test('a thousand planned trials give a number', () => {
  expect(failingEvidence(0, 1048)).toBeGreaterThan(decisiveAt(5000));
  expect(failingEvidence(1000, 48)).toBeLessThan(1);
});
